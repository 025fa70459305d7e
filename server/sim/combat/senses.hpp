#pragma once

#include <optional>
#include <utility>

#include "sim/state/tick_context.hpp"

// How a unit finds its enemies: for lock-on, for attacks that track, and for the AI.

namespace riposte::sim {

Vec3 eyes_of(const TickContext& ctx, const Unit& unit);

/// What is aimed at, and where a shot starts by default.
Vec3 chest_of(const TickContext& ctx, const Unit& unit);

/// Whether `other` is an enemy whose stealth `unit` cannot see through from where it is.
inline bool is_concealed(const Unit& unit, const Unit& other) {
  return other.attributes().stealth.raw > 0 && other.team != unit.team &&
         !within(other.position - unit.position, Fixed::from(unit.attributes().detection));
}

/// Whether no wall is between their heads, and `other` is not concealed.
bool can_see(const TickContext& ctx, const Unit& unit, const Unit& other);

/// Whether `point` lies within `half_arc` of the way that `unit` faces. The very spot where it stands does.
bool is_within_arc(const Unit& unit, const Vec3& point, Angle half_arc);

/// As `best_unit` below, among the units that `search(visit)` visits.
template <class Rank, class Test, class Search>
const Unit* best_unit_of(const TickContext& ctx, const Vec3& centre, Fixed range, Rank rank, Test test, Search search) {
  const Unit* best = nullptr;
  std::pair<std::int64_t, Wide> least;
  search([&](const Unit& other) {
    const Vec3 offset = other.position - centre;
    if (!other.alive() || !within(offset, range)) return;
    const std::pair standing{std::int64_t{rank(other)}, length_squared(offset)};
    const bool leads = best == nullptr || standing < least ||
                       (standing == least && ctx.world.tie_break(other.id) < ctx.world.tie_break(best->id));
    if (!leads || !test(other)) return;
    best = &other;
    least = standing;
  });
  return best;
}

/// The living unit within `range` of `centre` that has the least `rank(unit)` of those that pass `test(unit)`. Ties go
/// to the nearer, and then by `World::tie_break`. `test` may be costly: it is asked only of a unit that would lead.
template <class Rank, class Test>
const Unit* best_unit(const TickContext& ctx, const Vec3& centre, Fixed range, Rank rank, Test test) {
  return best_unit_of(ctx, centre, range, rank, test,
                      [&](auto visit) { ctx.for_each_unit_near(centre, range, visit); });
}

/// Whether a short search is worth trying before a wide one. It never changes what is found.
inline bool is_crowd(const TickContext& ctx) { return ctx.world.units.size() > 32 && !ctx.scratch.brute_force; }

template <class Test>
const Unit* nearest_unit(const TickContext& ctx, const Vec3& centre, Fixed range, Test test) {
  const auto equally = [](const Unit&) { return 0; };
  for (Fixed close = Fixed::whole(3); is_crowd(ctx) && close < range; close = close * 3) {
    if (const Unit* found = best_unit(ctx, centre, close, equally, test)) return found;
  }
  return best_unit(ctx, centre, range, equally, test);
}

template <class Test>
const Unit* nearest_enemy(const TickContext& ctx, const Unit& unit, Fixed range, Test test) {
  return nearest_unit(ctx, unit.position, range,
                      [&](const Unit& other) { return other.team != unit.team && !ctx.is_prop(other) && test(other); });
}

/// For a player, a range within which it picks a target is no more than its sight. Otherwise turning toward a hidden
/// enemy, or shooting at it, would point it out.
inline Fixed within_sight(const TickContext& ctx, const Unit& unit, Fixed range) {
  return unit.seat == 0 || ctx.world.sight == zero ? range : std::min(range, ctx.world.sight);
}

inline Fixed lock_range_of(const TickContext& ctx, const Unit& unit) {
  return within_sight(ctx, unit, ctx.type_of(unit).lock_on.range);
}

/// Acts on the moveset's lock-on buttons among `pressed`.
void work_lock_on(const TickContext& ctx, Unit& unit, Buttons pressed);

/// Lets go of a target that is dead, gone or too far.
void check_lock_on(const TickContext& ctx, Unit& unit);

}  // namespace riposte::sim
