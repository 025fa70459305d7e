#include "sim/combat/stances.hpp"
#include "sim/movement/movement.hpp"

// Each unit works out its own push from the same positions, by arithmetic that only changes sign when the two swap.
// So neither spawn order nor side gives any favour.

namespace riposte::sim {
namespace {

/// Bodies that overlap by less are left alone, so that rounding never sets a crowd trembling.
constexpr Fixed least_overlap = Fixed::ratio(1, 10'000);

bool collides(const Turn& turn, const Unit& unit) {
  return unit.alive() && open_stance(turn, unit, WindowKind::ghost) == nullptr;
}

/// The direction from `other` to `unit` when their bodies first met in this tick, if they did.
std::optional<Vec3> contact_normal(const Turn& turn, const Unit& unit, const Unit& other, const Path& offset,
                                   Fixed apart) {
  const Vec3& start = offset.from;
  const Vec3& end = offset.to;
  if (within(start, apart)) {
    if (!within(start, least_overlap)) return normalized(start);
    if (!within(end, least_overlap)) return normalized(end);
    const auto drawn = [&](const Unit& each) {
      return forward({static_cast<std::int64_t>(turn.world.lot(each.id) >> 16)});
    };
    return normalized(turn.arena.on_plane(drawn(unit) - drawn(other)));
  }
  const Vec3 along = end - start;
  if (!within(start + along * share_of(-exact_dot(start, along), length_squared(along)), apart - least_overlap)) {
    return std::nullopt;
  }
  const Vec3 direction = normalized(along);
  const Vec3 miss = start - direction * dot(start, direction);
  return normalized(miss - direction * root(std::max<Wide>(0, product(apart, apart) - length_squared(miss))));
}

/// They part along the line on which they met, so however fast they close, neither passes through the other.
Vec3 push_from(const Turn& turn, const Unit& unit, const Unit& other) {
  const Fixed apart = turn.type_of(unit).radius + turn.type_of(other).radius;
  const Path offset{flat(turn.footing_of(unit).path.from - turn.footing_of(other).path.from),
                    flat(unit.position - other.position)};
  if (!within(offset.to, apart + offset.ground_covered())) return {};
  const Fixed above = unit.position.y - other.position.y;
  if (above >= turn.body_of(other).height || -above >= turn.body_of(unit).height) return {};
  const auto normal = contact_normal(turn, unit, other, offset, apart);
  if (!normal) return {};
  const Fixed depth = apart - dot(unit.position - other.position, *normal);
  if (depth < least_overlap || !collides(turn, other)) return {};
  const std::int64_t mass = unit.attributes().mass.raw;
  const std::int64_t other_mass = other.attributes().mass.raw;
  Footing& footing = turn.footing_of(unit);
  const bool is_held = exact_dot(footing.barred, *normal) > 0;
  const bool other_is_held = exact_dot(turn.footing_of(other).barred, *normal) < 0;
  if (turn.is_frozen(other)) return *normal * depth;
  if (is_held == other_is_held) return *normal * (depth * Fixed::ratio(other_mass, mass + other_mass));
  if (is_held) return {};
  footing.gives_way = true;
  return *normal * depth;
}

/// Whether it is pushed.
bool plan_push(const Turn& turn, const Unit& unit) {
  if (turn.is_frozen(unit)) return false;
  Footing& footing = turn.footing_of(unit);
  footing.way = {};
  footing.gives_way = false;
  Wide greatest = 0;
  turn.for_each_body_near(unit.position, turn.type_of(unit).radius + footing.path.ground_covered(),
                          [&](const Unit& other) {
                            if (&other == &unit) return;
                            const Vec3 push = push_from(turn, unit, other);
                            footing.way += push;
                            greatest = std::max(greatest, length_squared(push));
                          });
  // A crowd's pushes add in direction but not in size, or a heap would burst.
  if (length_squared(footing.way) > greatest) footing.way = limited(footing.way, root(greatest));
  return footing.way != Vec3{} && collides(turn, unit);
}

}  // namespace

void plan_pushes(const Turn& turn) {
  Agenda::Places& pushed = turn.scratch.agenda.pushed;
  const Grid& grid = turn.grid();
  grid.find_crowded(turn.scratch.widest * 2, pushed);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < pushed.size(); ++i) {
    // They are in the grid's order, and so all over memory.
    if (is_large(turn.world) && i + 8 < pushed.size()) {
      prefetch_up_to(turn.world.units[pushed[i + 8]], &Unit::steer);
      prefetch(&turn.scratch.footings[pushed[i + 8]], sizeof(Footing));
      prefetch_layers(turn.world.units[pushed[i + 4]]);
    }
    if (plan_push(turn, turn.world.units[pushed[i]])) pushed[kept++] = pushed[i];
  }
  pushed.resize(kept);
}

}  // namespace riposte::sim
