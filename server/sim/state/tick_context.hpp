#pragma once

#include <ranges>

#include "sim/collision/collision_world.hpp"
#include "sim/state/scratch.hpp"

namespace riposte::sim {

/// One tick in progress.
struct TickContext {
  World& world;
  const Definitions& definitions;
  Scratch& scratch;
  const Arena& arena = definitions.arenas[world.arena];
  const CollisionWorld collision{arena, world.variables};
  const Mode& mode = definitions.modes[world.mode];
  /// Neither counting down, nor between rounds, nor over. Only then do controls and blades work.
  const bool is_live = world.ticks_played(mode) > 0 && !world.is_over && world.round_in == 0;
  const bool is_on_open_floor = arena.is_open_floor();

  const UnitType& type_of(const Unit& unit) const { return definitions.unit_types[unit.type]; }
  const State& state_of(const Machine& machine) const { return definitions.states[machine.state]; }
  /// In its base layer.
  const State& state_of(const Unit& unit) const { return state_of(unit.machine); }
  UnitTags tags_of(const Unit& unit) const { return {unit, definitions}; }
  bool has_any(const Unit& unit, TagMask tags) const { return (tags_of(unit).mask() & tags) != 0; }
  std::uint32_t place_of(const Unit& unit) const { return static_cast<std::uint32_t>(world.place_of(unit)); }
  auto units_at(const WorkLists::Places& places) const {
    return places | std::views::transform([this](std::uint32_t place) -> Unit& { return world.units[place]; });
  }
  /// Null unless it is in the world and alive.
  Unit* living(UnitId id) const {
    Unit* unit = id == UnitId::none ? nullptr : world.find(id);
    return unit != nullptr && unit->alive() ? unit : nullptr;
  }
  UnitScratch& scratch_of(const Unit& unit) const { return scratch.units[world.place_of(unit)]; }
  std::span<const EarlierPass> earlier_passes_of(const Unit& unit) const {
    if (scratch.earlier_passes.empty()) return {};
    return std::ranges::equal_range(scratch.earlier_passes, place_of(unit), {}, &EarlierPass::place);
  }
  bool is_frozen(const Unit& unit) const { return scratch_of(unit).pace == zero; }
  Body body_of(const Unit& unit) const { return sim::body_of(unit, type_of(unit)); }
  UprightCapsule capsule_of(const Unit& unit) const { return sim::capsule_of(unit, type_of(unit)); }
  Ticks ticks(Decimal seconds) const { return to_ticks(seconds, definitions.tick_rate); }

  /// The tick is a client's guess. See `Stepper::predict`.
  bool is_predicted() const { return scratch.predicted_for != UnitId::none; }

  bool has_mode() const { return world.mode != ModeIndex::none; }
  bool is_prop(const Unit& unit) const { return type_of(unit).kind == UnitKind::prop; }
  /// Whether a fall can kill it.
  bool fears_falls(const Unit& unit) const { return arena.is_deadly() || type_of(unit).is_hurt_by_falls(); }
  bool keeps_stats(const Unit& unit) const { return has_mode() || unit.seat != 0; }

  /// Built when it is first needed after units have moved.
  const Grid& grid() const {
    if (!scratch.grid_is_fresh) rebuild_grid();
    return scratch.grid;
  }
  void rebuild_grid() const;

  /// Calls `visit` for each living unit that stands within `reach` of `centre` in the ground plane, and perhaps for
  /// others.
  template <class Visit>
  void for_each_unit_near(const Vec3& centre, Fixed reach, Visit visit) const {
    grid().for_each_near(centre, reach, [&](std::size_t place) { visit(world.units[place]); });
  }

  /// Calls `visit` for each living unit whose body has, during this tick, been within `reach` of `centre` in the
  /// ground plane, and perhaps for others.
  template <class Visit>
  void for_each_body_near(const Vec3& centre, Fixed reach, Visit visit) const {
    grid();
    for_each_unit_near(centre, reach + scratch.widest, visit);
  }

  void emit(Event event) const {
    event.tick = world.tick;
    scratch.events.push_back(event);
  }
  /// Where to write how the next event came about, or null if no one has asked. It lasts until the next call.
  Working* explain_next_event(SkillIndex skill, std::int64_t blow = 0) const {
    if (!scratch.explains) return nullptr;
    return &scratch.explanations.emplace_back(Explanation{.event = scratch.events.size(), .skill = skill, .blow = blow})
                .working;
  }

  std::uint32_t posted_count() const { return static_cast<std::uint32_t>(scratch.posted.size()); }

  /// For the mode's rules, if it has any that would care.
  void note(const Occurrence& occurrence) const {
    if (mode.has_rule_on(occurrence.occasion)) scratch.rules.occurred.push_back(occurrence);
  }

  /// One event at the end of the tick reports all that a pool had no room for.
  void count_overflow(Pool pool, std::int64_t count = 1) const { scratch.lost.at(number(pool)) += count; }
};

/// For an event.
template <class Integer>
std::array<Integer, 3> in_thousandths(const Vec3& v) {
  const auto part = [](Fixed value) {
    return static_cast<Integer>(shift_rounded(Wide{value.raw} * 1000, Fixed::fraction_bits));
  };
  return {part(v.x), part(v.y), part(v.z)};
}

}  // namespace riposte::sim
