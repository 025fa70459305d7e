#include "sim/movement/movers.hpp"

#include <algorithm>

#include "sim/movement/slide_move.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

/// One change of a variable, which has been stored, as it bears on units.
class Shift {
 public:
  Shift(const TickContext& ctx, VariableIndex variable, Decimal before)
      : ctx_(ctx),
        variable_(variable),
        before_(before),
        after_(value_in(ctx.world.variables, ctx.definitions, variable)),
        rest_(ctx.collision.without(variable)) {}

  /// Where it takes a unit, or nothing if that has no room to give way.
  std::optional<Vec3> place_of(const Unit& unit) const {
    const Body body = ctx_.body_of(unit);
    const std::optional<Vec3> way = way_of(unit, body);
    if (!way) return unit.position;
    Vec3 at = unit.position;
    if (way->y > zero) at.y += std::clamp(rest_.headroom(at, body, body.height + way->y) - body.height, zero, way->y);
    at = slide_move(rest_, at, *way, body, false);
    if (way->y < zero) at.y = std::max(at.y + way->y, rest_.ground_under(at, body));
    return ctx_.collision.fits(at, body) && at.y <= world_reach ? std::optional(at) : std::nullopt;
  }

  /// For a unit that has no room to give way: a free place that it could get to, were those solids not there. With
  /// none, it is held where it is.
  Vec3 refuge_of(const Unit& unit) const {
    const Body body = ctx_.body_of(unit);
    const Vec3 room = make_room(ctx_.collision, unit.position, body);
    if (within(go(unit.position, room - unit.position, body) - room, millimetres(50))) return room;
    constexpr std::size_t ways_round = 16;
    constexpr int most_strides = 64;
    // The last goes straight up.
    std::array<Vec3, ways_round + 1> places{};
    places.fill(unit.position);
    for (int stride = 0; stride < most_strides; ++stride) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        const Vec3 way = i == ways_round ? Vec3{.y = one}
                                         : forward(Angle{full_turn.raw * static_cast<std::int64_t>(i)} / ways_round);
        Vec3& place = places.at(i);
        place = go(place, way * body.radius, body);
        if (ctx_.collision.fits(place, body) && ctx_.collision.ground_under(place, body) > ctx_.arena.kill_height)
          return place;
      }
    }
    return unit.position;
  }

 private:
  /// Up and then along, among all but those solids.
  Vec3 go(Vec3 at, const Vec3& way, const Body& body) const {
    if (way.y > zero) at.y += room_to_rise(rest_, at, body, way.y);
    return slide_move(rest_, at, way, body, false);
  }

  /// A solid carries what stands on it, lifts what it comes up under, and pushes what it runs into.
  std::optional<Vec3> way_of(const Unit& unit, const Body& body) const {
    const Vec3& at = unit.position;
    std::optional<Vec3> carried;
    std::optional<Vec3> pushed;
    ctx_.arena.solids.any_near(at, at, body.radius, [&](const Solid& solid) {
      if (solid.variable != variable_ || (solid.blocks & blocks_bodies) == 0) return false;
      const std::optional<Solid> was = CollisionWorld::placed(solid, before_);
      const std::optional<Solid> now = CollisionWorld::placed(solid, after_);
      const Vec3 moved = was && now ? now->base - was->base : Vec3{};
      if (was && !unit.airborne && was->meets_disc(at, body.radius) &&
          abs(was->top_under(at, body.radius) - at.y) <= contact_slack) {
        carried = moved;
      } else if (now && now->meets_disc(at, body.radius) && now->base.y + contact_slack < at.y + body.height) {
        const Fixed rise = now->top_under(at, body.radius) - at.y;
        const Vec3 aside = now->way_out(at, body.radius);
        if (rise <= contact_slack) return false;
        pushed =
            rise <= body.step + std::max(moved.y, zero) ? Vec3{.y = rise} : limited(aside, length(flat(moved)) + skin);
      }
      return false;
    });
    return carried ? carried : pushed;
  }

  const TickContext& ctx_;
  VariableIndex variable_;
  Decimal before_;
  Decimal after_;
  CollisionWorld rest_;
};

bool moves_solids(const TickContext& ctx, VariableIndex variable) {
  return ctx.arena.solids.has_movers() && ctx.definitions.variables[variable].moves_solids;
}

/// This tick's part of a rate, such that the parts of a second add up exactly.
Decimal step_of(const TickContext& ctx, Decimal rate) {
  const std::int64_t ticks = ctx.definitions.tick_rate;
  const std::int64_t tick = (ctx.world.tick - Tick{}) % ticks;
  return {rate.raw * (tick + 1) / ticks - rate.raw * tick / ticks};
}

}  // namespace

void displace_units(const TickContext& ctx, VariableIndex variable, Decimal before) {
  if (!moves_solids(ctx, variable)) return;
  const Shift shift(ctx, variable, before);
  for (Unit& unit : ctx.world.units) {
    const Body body = ctx.body_of(unit);
    if (is_in_the_open(ctx.arena, unit.position, unit.position, body)) continue;
    const std::optional<Vec3> place = shift.place_of(unit);
    unit.position = place ? *place : shift.refuge_of(unit);
    if (!unit.airborne && unit.position.y > ctx.collision.ground_under(unit.position, body) + contact_slack)
      unit.airborne = true;
    if (ctx.place_of(unit) < ctx.scratch.units.size()) ctx.scratch_of(unit).path.to = unit.position;
  }
  ctx.scratch.grid_is_fresh = false;
}

Fixed rise_to_come(const TickContext& ctx, const Unit& unit) {
  if (!ctx.arena.solids.has_movers() || unit.airborne) return zero;
  const auto share_in = [&](VariableIndex variable) {
    return Fixed::from(
        std::clamp(value_in(ctx.world.variables, ctx.definitions, variable), Decimal{}, Decimal::whole(1)));
  };
  const Fixed radius = ctx.body_of(unit).radius;
  Fixed rise;
  ctx.collision.for_each_solid_under(unit.position, radius, [&](const Solid& solid) {
    const VariableDef& defined = ctx.definitions.variables[solid.variable];
    if (defined.follows != VariableIndex::none && is_in_match(defined.mode, ctx.world) &&
        abs(solid.top_under(unit.position, radius) - unit.position.y) <= contact_slack)
      rise = solid.travel.y * (share_in(defined.follows) - share_in(solid.variable));
  });
  return rise;
}

void follow_variables(const TickContext& ctx) {
  World& world = ctx.world;
  const Definitions& definitions = ctx.definitions;
  for (const VariableIndex variable : definitions.following_variables) {
    const VariableDef& defined = definitions.variables[variable];
    const Decimal before = value_in(world.variables, definitions, variable);
    const std::int64_t most = step_of(ctx, defined.rate).raw;
    const std::int64_t gap = value_in(world.variables, definitions, defined.follows).raw - before.raw;
    if (!is_in_match(defined.mode, world) ||
        !store_in(world.variables, definitions, {variable, 0, {before.raw + std::clamp(gap, -most, most)}}))
      continue;
    const auto is_crushed = [&, shift = Shift(ctx, variable, before)](const Unit& unit) {
      return unit.alive() && !shift.place_of(unit);
    };
    if (moves_solids(ctx, variable) && std::ranges::any_of(world.units, is_crushed)) {
      store_in(world.variables, definitions, {variable, 0, before});
      continue;
    }
    displace_units(ctx, variable, before);
    ctx.note({Occasion::change, number(variable)});
  }
}

}  // namespace riposte::sim
