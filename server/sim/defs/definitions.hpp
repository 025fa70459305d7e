#pragma once

#include <algorithm>

#include "core/ids.hpp"
#include "sim/collision/arena.hpp"
#include "sim/collision/track.hpp"
#include "sim/defs/ai_profile.hpp"
#include "sim/defs/effect.hpp"
#include "sim/defs/hurtbox.hpp"
#include "sim/defs/mode.hpp"
#include "sim/defs/projectile_type.hpp"
#include "sim/limits.hpp"

// A pack, compiled for one tick rate. Every list is sorted by id, so comparing indices compares ids, and the order
// of a table's rows leaves no trace.

namespace riposte::sim {

/// Something that hits wear down: poise, or a guard.
struct MeterDef {
  std::int32_t points = 0;
  Ticks recovery = 0;
};

struct Attributes {
  std::int32_t hp = 0;
  Decimal phy_atk;
  Decimal phy_def;
  Decimal magic_atk;
  Decimal magic_def;
  Decimal crit_rate;
  Decimal crit_multiplier;
  Decimal skill_speed;
  Decimal attack_speed;
  Decimal cast_speed;
  Decimal move_speed;
  Fixed stride;  ///< `move_speed`, in metres a tick.
  /// What a tick can add to the stride. None: any change is instant.
  std::optional<Fixed> acceleration;
  std::optional<Fixed> air_acceleration;
  std::int32_t air_jumps = 0;
  MeterDef poise;
  MeterDef guard;
  Decimal mass;
  std::int32_t min_hp = 0;
  Decimal time_scale;
  Decimal stealth;    ///< Above 0 it hides the unit from enemies, and below 0 it shows it to all.
  Decimal detection;  ///< Metres within which it sees through stealth.
};

/// For each layer that runs, the initial state of its moveset.
using Movesets = std::array<std::optional<StateIndex>, max_layers>;

enum class UnitKind : std::uint8_t { hero, minion, elite, boss, prop };

struct LockOn {
  Buttons toggle = 0;
  Buttons next = 0;
  Buttons previous = 0;
  Fixed range;
};

struct UnitType {
  std::string id;
  UnitKind kind{};
  Attributes attributes;
  Fixed radius;
  Fixed height;
  Fixed step_height;
  Fixed mantle_height;
  AiIndex ai{};  ///< For when a wave or the practice match spawns it.
  LockOn lock_on;
  std::vector<SlottedSkill> skills;
  Movesets movesets;
  Tags tags;
  EffectIndex passive{};
  std::int32_t inventory = 0;
  std::vector<StartingItem> items;  ///< Those that it starts with in use come first.
  std::vector<ResourceDef> resource_defs;
  std::vector<Modifier> growth;  ///< What each level above the first adds.
  bool mantles = false;          ///< Its own moveset has a `ledge` row.
  std::vector<Decimal> stats;    ///< Its value of each of the pack's own, from the first.
  Fixed half_span;               ///< From its middle to the centre of each round end, if its body is long.
  std::optional<Fixed> turning_radius;
  Fixed reverse;
  Amount fall_damage;
  std::vector<Part> parts;                  ///< By part.
  HurtboxSet hurtboxes;                     ///< For any other state. It is empty if the unit is one upright capsule.
  std::vector<HurtboxSet> state_hurtboxes;  ///< By state.
  Fixed overhang;                           ///< How much further than its radius any of those reaches.

  bool has_hurtboxes() const { return !hurtboxes.boxes.empty(); }
  bool is_hurt_by_falls() const { return fall_damage.varies() || fall_damage.value.raw > 0; }

  const HurtboxSet& hurtboxes_in(StateIndex state) const {
    const auto found = std::ranges::lower_bound(state_hurtboxes, state, {}, &HurtboxSet::state);
    return found != state_hurtboxes.end() && found->state == state ? *found : hurtboxes;
  }

  /// Null if it has no such part.
  const Part* find_part(PartIndex part) const {
    const auto found = std::ranges::lower_bound(parts, part, {}, &Part::part);
    return found != parts.end() && found->part == part ? &*found : nullptr;
  }
};

/// What a server keeps from players. The simulation has no use for it.
struct SightSettings {
  bool walls_hide = true;
  Fixed camera_distance;
  Fixed hearing;
  Fixed noise_range;

  /// A side-scroller's camera sees past every wall.
  bool walls_hide_in(const Arena& arena) const {
    return walls_hide && arena.has_obstacles() && arena.plane == Plane::none;
  }
};

struct Definitions {
  int tick_rate = default_tick_rate;
  Ticks input_buffer = 0;
  Ticks longest_buffer = 0;  ///< Of that, and of all transitions. A press is kept for this long.
  std::int64_t min_damage = 0;
  Fixed gravity;  ///< Metres a second gained in one tick.
  Ticks hold_time = 0;
  Ticks combo_time = 0;
  std::int32_t max_attackers = 0;  ///< 0: no limit.
  Ticks drop_time = 0;
  Ticks max_rewind = 0;
  Ticks assist_time = 0;
  SightSettings sight;
  Fixed highest_mantle;  ///< Of all units. Navigation meshes have links up to it.
  // What the pack makes use of. A tick does no work for the rest.
  bool slows_time = false;
  bool has_varying_modifiers = false;
  bool numbers_casts = false;  ///< A trigger fires once for a cast.
  bool recalls_hits = false;   ///< A formula asks what a hit took, or for its crit, so lasting effects keep those.
  bool conditions_read_targets = false;  ///< Those of a transition or a skill.
  bool has_large_bodies = false;         ///< A unit is long, or has hurtboxes.
  std::vector<std::string> buttons;
  Buttons timed_buttons = 0;     ///< Those with a `tap` or a `charge` row.
  Buttons sequence_buttons = 0;  ///< Those in a sequence.
  std::vector<Sequence> sequences;
  std::vector<std::string> switches;
  std::vector<std::string> hit_effects;
  std::vector<std::string> slots;
  std::vector<std::string> tags;
  IndexedBy<ResourceIndex, std::string> resources;
  IndexedBy<CueIndex, std::string> cues;
  IndexedBy<StateIndex, State> states;  ///< By moveset, then id.
  IndexedBy<SkillIndex, Skill> skills;
  IndexedBy<EffectIndex, Effect> effects;
  IndexedBy<ProjectileIndex, ProjectileType> projectiles;
  IndexedBy<ItemIndex, Item> items;
  IndexedBy<TrackIndex, Track> tracks;
  IndexedBy<CurveIndex, Curve> curves;
  IndexedBy<UnitTypeIndex, UnitType> unit_types;
  IndexedBy<AiIndex, AiProfile> ais;
  IndexedBy<ArenaIndex, Arena> arenas;
  IndexedBy<ModeIndex, Mode> modes;
  IndexedBy<FormulaIndex, Formula> formulas;
  std::vector<LevelCurve> level_curves;
  IndexedBy<StatIndex, StatDef> stats;
  IndexedBy<DamageTypeIndex, DamageType> damage_types;  ///< `physical` and `magic` come first.
  IndexedBy<VariableIndex, VariableDef> variables;
  std::vector<VariableIndex> following_variables;
  IndexedBy<TimerIndex, TimerDef> timers;
  IndexedBy<ZoneIndex, std::string> zones;
  IndexedBy<LoadoutIndex, Loadout> loadouts;
  IndexedBy<PartIndex, std::string> parts;
  IndexedBy<AttachmentIndex, AttachmentType> attachments;

  std::optional<Buttons> find_button(std::string_view name) const;
};

template <class Index, class Defined>
std::optional<Index> find_id(const IndexedBy<Index, Defined>& list, std::string_view id) {
  const auto found = std::ranges::lower_bound(list, id, {}, &Defined::id);
  if (found == list.end() || found->id != id) return std::nullopt;
  return static_cast<Index>(found - list.begin());
}

/// Those that are not empty.
template <class Defined>
std::vector<std::string_view> ids_of(const std::vector<Defined>& list) {
  std::vector<std::string_view> ids;
  for (const Defined& defined : list) {
    if (!defined.id.empty()) ids.emplace_back(defined.id);
  }
  return ids;
}

/// What one tick adds to the clock of a unit with `attributes` in `state`.
inline StateTime speed_in(const Attributes& attributes, const State& state) {
  switch (state.speed) {
    case Speed::skill_speed: return attributes.skill_speed.raw;
    case Speed::attack_speed: return attributes.attack_speed.raw;
    case Speed::cast_speed: return attributes.cast_speed.raw;
    case Speed::move_speed: return std::max<StateTime>(1, attributes.move_speed.raw);
    default: return Decimal::scale;
  }
}

}  // namespace riposte::sim
