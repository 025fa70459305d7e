#include "sim/ai/searches.hpp"

#include "sim/abilities/targeting.hpp"
#include "sim/ai/controller.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

constexpr std::int64_t hesitation_odds = 4;

Agility agility_of(const TickContext& ctx, const Unit& unit) {
  const UnitType& type = ctx.type_of(unit);
  Agility agility{.mantle_height = type.mantles ? type.mantle_height : zero,
                  .gravity = ctx.definitions.gravity * ctx.definitions.tick_rate};
  if (const Transition* row = jump_row_of(ctx, unit)) {
    const State& jump = ctx.definitions.states[row->target.value_or(StateIndex{})];
    agility.jump_speed = jump.jump;
    agility.run_speed = Fixed::from(unit.attributes().move_speed) * std::min(one, jump.move);
  }
  return agility;
}

NavPath find_path(const TickContext& ctx, const Unit& unit, const Vec3& from, const Vec3& goal) {
  const NavMesh& mesh = ctx.arena.nav_meshes.find(ctx.arena, nav_agent_of(ctx.type_of(unit), ctx.definitions));
  const auto on_the_ground = [&](const Vec3& at) {
    const Fixed ground = ctx.collision.ground_under(at, {mesh.agent.body.radius / 2}, mesh.agent.body.step);
    // What stands on the very edge of a ledge is on that, and not on the floor below.
    const bool is_on_edge = ground < at.y && ctx.collision.ground_under(at, mesh.agent.body) + contact_slack >= at.y;
    return Vec3{at.x, ground > ctx.arena.kill_height && !is_on_edge ? ground : at.y, at.z};
  };
  return ctx.scratch.pathfinder.find(mesh, ctx.collision, agility_of(ctx, unit),
                                     unit.airborne ? on_the_ground(from) : from,
                                     on_the_ground(ctx.arena.on_plane(goal)));
}

/// Whether a body would get on toward a place. At the side of a ramp, a few centimetres decide that.
bool can_head_for(const TickContext& ctx, const Body& body, const Vec3& from, const Vec3& place) {
  const Vec3 way = limited(ctx.arena.on_plane(flat(place - from)), body.radius);
  return exact_dot(slide_move(ctx.collision, from, way, body, true) - from, way) * 2 >= length_squared(way);
}

/// The mesh is only as exact as its cells. If that leaves a unit caught on an edge, this is a place beside it that is
/// not.
std::optional<Vec3> step_round_edge(const TickContext& ctx, const Unit& unit, const Vec3& place) {
  const Body body = ctx.body_of(unit);
  if (unit.airborne || can_head_for(ctx, body, unit.position, place)) return std::nullopt;
  const Vec3 right = rotated(normalized(flat(place - unit.position)), rotation(quarter_turn));
  for (const std::int64_t halves : {1, -1, 2, -2}) {
    const Vec3 aside = slide_move(ctx.collision, unit.position, right * (body.radius * halves / 2), body, true);
    if (abs(aside.y - unit.position.y) <= body.step && can_head_for(ctx, body, aside, place)) return aside;
  }
  return std::nullopt;
}

}  // namespace

const Transition* jump_row_of(const TickContext& ctx, const Unit& unit) {
  const State& standing = ctx.definitions.states[ctx.state_of(unit).initial];
  return standing.find_input(bit_of(TriggerKind::press) | bit_of(TriggerKind::tap), [&](const Transition& row) {
    return row.target && ctx.definitions.states[*row.target].jump > zero && !ctx.definitions.states[*row.target].slot &&
           row.conditions.standing != Standing::air;
  });
}

bool has_path_to(const TickContext& ctx, const Unit& unit, const Vec3& goal) {
  return find_path(ctx, unit, unit.position, goal).reaches_goal;
}

std::int64_t search_for_path(const TickContext& ctx, Unit& unit, const Vec3& from, const Vec3& goal) {
  const NavPath path = find_path(ctx, unit, from, goal);
  const auto is_at = [&](const Corner& corner) {
    return within(ctx.arena.on_plane(flat(from_grid(corner.at) - from)), ctx.body_of(unit).radius / 2);
  };
  // A round corner is several close together, and sliding takes a body round the first few.
  std::span<const Corner> corners = path.corners;
  while (corners.size() > 1 && corners.front().crossing == Crossing::walk && is_at(corners.front()))
    corners = corners.subspan(1);

  AiState& ai = unit.ai;
  ai.has_detour = corners.size() > 1 || (corners.size() == 1 && !path.reaches_goal);
  const Corner next = ai.has_detour ? corners.front() : Corner{};
  ai.has_no_path = ai.has_detour && corners.size() == 1 && is_at(next);
  ai.detour = in_reach({from_grid(next.at[0]), ai.has_detour ? from.y : zero, from_grid(next.at[2])});
  ai.crossing = next.crossing;
  ai.landing = in_reach(from_grid(next.landing));
  // After a long search it rests longer, so that a goal which cannot be reached does not cost that twice a second.
  const Ticks usual = ctx.ticks(search_seconds);
  ai.search_in = path.work > max_tick_polygons ? 3 * usual : usual;
  // Two that chase each other round an obstacle in perfect step would never meet, so now and then one stops to look.
  if (corners.size() > 1 && ai.crossing == Crossing::walk && ai.target != UnitId::none &&
      ctx.world.rolls(unit, RollKind::ai).below(hesitation_odds) == 0)
    ai.detour = from;
  const bool has_way = !corners.empty() && !ai.has_no_path;
  if (const auto aside = has_way ? step_round_edge(ctx, unit, from_grid(corners.front().at)) : std::nullopt) {
    ai.has_detour = true;
    ai.detour = *aside;
    ai.crossing = Crossing::walk;
  }
  return path.work + 1;
}

}  // namespace riposte::sim
