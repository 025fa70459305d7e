#include "sim/combat/open_windows.hpp"
#include "sim/movement/movement.hpp"
#include "sim/movement/vehicles.hpp"

// Each unit works out its own push from the same positions, by arithmetic that only changes sign when the two swap.
// So neither spawn order nor side gives any favour.

namespace riposte::sim {
namespace {

/// Bodies that overlap by less are left alone, so that rounding never sets a crowd trembling.
constexpr Fixed least_overlap = Fixed::ratio(1, 10'000);

bool collides(const TickContext& ctx, const Unit& unit) {
  return unit.alive() && unit.parent == UnitId::none && open_window(ctx, unit, WindowKind::ghost) == nullptr;
}

/// For allies. Otherwise two that met in a corridor would hold each other there for good.
bool are_squeezing_past(const Unit& unit, const Unit& other) {
  return (unit.ai.squeeze_left | other.ai.squeeze_left) != 0 && unit.ai.profile != AiIndex::none &&
         other.ai.profile != AiIndex::none;
}

/// The direction from `other` to `unit` when their bodies first met in this tick, if they did.
std::optional<Vec3> contact_normal(const TickContext& ctx, const Unit& unit, const Unit& other, const Path& offset,
                                   Fixed apart) {
  const Vec3& start = offset.from;
  const Vec3& end = offset.to;
  if (within(start, apart)) {
    if (!within(start, least_overlap)) return normalized(start);
    if (!within(end, least_overlap)) return normalized(end);
    const auto drawn = [&](const Unit& each) {
      return forward({static_cast<std::int64_t>(ctx.world.tie_break(each.id) >> 16)});
    };
    return normalized(ctx.arena.on_plane(drawn(unit) - drawn(other)));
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
Vec3 push_from(const TickContext& ctx, const Unit& unit, const Unit& other) {
  const Fixed apart = ctx.type_of(unit).radius + ctx.type_of(other).radius;
  const bool is_long =
      ctx.definitions.has_large_bodies && ctx.type_of(unit).half_span + ctx.type_of(other).half_span != zero;
  const Vec3 ends = is_long ? nearest_ends(ctx, unit, other) : Vec3{};
  const Path offset{flat(ctx.scratch_of(unit).path.from - ctx.scratch_of(other).path.from) + ends,
                    flat(unit.position - other.position) + ends};
  if (!within(offset.to, apart + offset.ground_covered())) return {};
  const Fixed above = unit.position.y - other.position.y;
  if (above >= ctx.body_of(other).height || -above >= ctx.body_of(unit).height) return {};
  if (unit.team == other.team && are_squeezing_past(unit, other)) return {};
  const auto normal = contact_normal(ctx, unit, other, offset, apart);
  if (!normal) return {};
  const Fixed depth = apart - dot(offset.to, *normal);
  if (depth < least_overlap || !collides(ctx, other)) return {};
  const std::int64_t mass = unit.attributes().mass.raw;
  const std::int64_t other_mass = other.attributes().mass.raw;
  UnitScratch& unit_scratch = ctx.scratch_of(unit);
  const bool is_held = exact_dot(unit_scratch.barred, *normal) > 0;
  const bool other_is_held = exact_dot(ctx.scratch_of(other).barred, *normal) < 0;
  if (unit.is_immovable() != other.is_immovable()) return unit.is_immovable() ? Vec3{} : *normal * depth;
  if (ctx.is_frozen(other)) return *normal * depth;
  if (is_held == other_is_held)
    return *normal * (depth * (mass == other_mass ? one / 2 : Fixed::ratio(other_mass, mass + other_mass)));
  if (is_held) return {};
  unit_scratch.gives_way = true;
  return *normal * depth;
}

/// Whether it is pushed.
bool plan_push(const TickContext& ctx, const Unit& unit) {
  if (ctx.is_frozen(unit)) return false;
  UnitScratch& unit_scratch = ctx.scratch_of(unit);
  unit_scratch.way = {};
  unit_scratch.gives_way = false;
  Wide greatest = 0;
  ctx.for_each_body_near(
      unit.position, ctx.type_of(unit).radius + ctx.type_of(unit).half_span + unit_scratch.path.ground_covered(),
      [&](const Unit& other) {
        if (&other == &unit) return;
        const Vec3 push = push_from(ctx, unit, other);
        unit_scratch.way += push;
        const Wide size = length_squared(push);
        if (size < greatest || size == 0) return;
        if (size > greatest || ctx.world.tie_break(other.id) < ctx.world.tie_break(unit_scratch.pusher))
          unit_scratch.pusher = other.id;
        greatest = size;
      });
  // A crowd's pushes add in direction but not in size, or a heap would burst.
  if (length_squared(unit_scratch.way) > greatest) unit_scratch.way = limited(unit_scratch.way, root(greatest));
  return unit_scratch.way != Vec3{} && collides(ctx, unit);
}

}  // namespace

void plan_pushes(const TickContext& ctx) {
  WorkLists::Places& pushed = ctx.scratch.work.pushed;
  const Grid& grid = ctx.grid();
  grid.find_crowded(ctx.scratch.widest * 2, pushed);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < pushed.size(); ++i) {
    // They are in the grid's order, and so all over memory.
    const auto ask = [&](const Unit& next) {
      prefetch_up_to(next, &Unit::move_input);
      prefetch(&ctx.scratch_of(next), sizeof(UnitScratch));
    };
    ask_ahead(ctx.world, std::span(pushed).subspan(i), ask, prefetch_layers);
    if (plan_push(ctx, ctx.world.units[pushed[i]])) pushed[kept++] = pushed[i];
  }
  pushed.resize(kept);
}

}  // namespace riposte::sim
