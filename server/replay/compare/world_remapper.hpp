#pragma once

#include <map>

#include "replay/compare/id_remap.hpp"
#include "replay/content.hpp"
#include "sim/state/world.hpp"

namespace riposte::replay {

/// Carries a world and its commands over to another pack, by ids. An error names what that pack lacks.
class WorldRemapper {
 public:
  /// Both are at one tick rate, and must outlive it. `arena` is the match's, in the first.
  WorldRemapper(const Content& from, const Content& to, sim::ArenaIndex arena);

  /// A state keeps its normalized time. Whatever is over a new limit, such as hp or a stack, is cut to it.
  Result<sim::World> world(sim::World world);
  Result<sim::Commands> commands(sim::Commands commands);

 private:
  /// For each type of index: its map, and what an error calls one.
  using NamedMap = std::pair<const IdMap*, const char*>;
  NamedMap map_for(sim::StateIndex) const { return {&ids_.states, "state"}; }
  NamedMap map_for(sim::UnitTypeIndex) const { return {&ids_.unit_types, "unit"}; }
  NamedMap map_for(sim::SlotIndex) const { return {&ids_.slots, "slot"}; }
  NamedMap map_for(sim::SkillIndex) const { return {&ids_.skills, "skill"}; }
  NamedMap map_for(sim::EffectIndex) const { return {&ids_.effects, "effect"}; }
  NamedMap map_for(sim::ProjectileIndex) const { return {&ids_.projectiles, "projectile"}; }
  NamedMap map_for(sim::ItemIndex) const { return {&ids_.items, "item"}; }
  NamedMap map_for(sim::AiIndex) const { return {&ais_, "AI"}; }
  NamedMap map_for(sim::ArenaIndex) const { return {&arenas_, "arena"}; }
  NamedMap map_for(sim::ModeIndex) const { return {&modes_, "mode"}; }
  NamedMap map_for(sim::StatIndex) const { return {&stats_, "stat"}; }
  NamedMap map_for(sim::VariableIndex) const { return {&ids_.variables, "variable"}; }
  NamedMap map_for(sim::LoadoutIndex) const { return {&ids_.loadouts, "loadout"}; }
  NamedMap map_for(sim::PartIndex) const { return {&ids_.parts, "part"}; }
  NamedMap map_for(sim::AttachmentIndex) const { return {&ids_.attachments, "attachment"}; }

  /// Every field of it and of its lists that fields.hpp says is an index.
  template <class Record>
  void move_indices(Record& record);
  template <class Index>
  void move(Index& index, const IdMap& map, const char* what);
  void move_act(sim::OrderedAct& act);
  void move_unit(sim::Unit& unit);
  void forget_what_is_gone(sim::Unit& unit) const;
  std::vector<sim::VariableValue> moved_variables(const std::vector<sim::VariableValue>& old) const;
  void move_timers(sim::World& world) const;
  void move_cooldowns(sim::Unit& unit);
  void move_poses(sim::Unit& unit, const sim::Unit& old) const;
  void move_sequences(sim::Unit& unit) const;
  void move_rules(sim::AiState& ai, sim::AiIndex old_profile) const;
  void move_pickups(sim::World& world, sim::ArenaIndex old_arena);
  void fit(sim::Machine& machine, const sim::Machine& old) const;
  void fit_kit(sim::Unit& unit, const sim::Unit& old) const;
  void fit(std::vector<sim::ItemStack>& inventory) const;

  const pack::Pack& from_pack_;
  const pack::Pack& to_pack_;
  const sim::Definitions& from_;
  const sim::Definitions& to_;
  bool is_same_;
  IdRemap ids_;
  IdMap ais_, arenas_, modes_, stats_, routes_, sequences_;
  std::string lack_;
};

/// A recorded spawn's id may be taken, once a match has gone another way. This gives it the next, and has later
/// commands follow.
class Renumbering {
 public:
  void apply(sim::Commands& commands, const sim::World& world);

 private:
  std::map<UnitId, UnitId> ids_;
};

}  // namespace riposte::replay
