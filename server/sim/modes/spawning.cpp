#include "sim/modes/spawning.hpp"

#include <tuple>

#include "core/ensure.hpp"
#include "sim/effects/effects.hpp"
#include "sim/modes/loadouts.hpp"
#include "sim/modes/teams.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/movement/vehicles.hpp"
#include "sim/state/countdown.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

/// The team's own points if it has any, or else those for any team, or else all.
template <class Visit>
void for_each_spawn_point(const Arena& arena, std::uint16_t team, Visit visit) {
  const auto& points = arena.spawn_points;
  const auto is_its_own = [&](const SpawnPoint& point) { return point.team == team; };
  const auto is_shared = [](const SpawnPoint& point) { return !point.team; };
  const bool has_own = std::ranges::any_of(points, is_its_own);
  const bool has_shared = std::ranges::any_of(points, is_shared);
  for (const SpawnPoint& point : points) {
    if (has_own ? is_its_own(point) : !has_shared || is_shared(point)) visit(point);
  }
}

/// Units that arrive take the points in turn. The unit is the last of the first `count` in the world.
const SpawnPoint* next_spawn_point(const TickContext& ctx, const Unit& unit, std::size_t count, TeamSizes& team_sizes) {
  std::array<const SpawnPoint*, max_spawn_points> points{};
  std::size_t found = 0;
  const std::uint16_t side = side_of(ctx.world, unit.team);
  for_each_spawn_point(ctx.arena, side, [&](const SpawnPoint& point) { points.at(found++) = &point; });
  if (found == 0) return nullptr;
  const bool are_its_own = points[0]->team == side;
  const std::size_t arrivals = are_its_own ? team_sizes.of(std::span(ctx.world.units).first(count), unit.team) : count;
  return points.at((arrivals - 1) % found);
}

/// A unit that respawns takes the point furthest from any living enemy.
const SpawnPoint* safest_spawn_point(const TickContext& ctx, const Unit& unit) {
  const SpawnPoint* safest = nullptr;
  std::pair<Wide, std::uint64_t> best{-1, 0};
  std::uint64_t tie_break = ctx.world.tie_break(unit.id);
  for_each_spawn_point(ctx.arena, side_of(ctx.world, unit.team), [&](const SpawnPoint& point) {
    std::pair safety{product(world_reach * 4, world_reach * 4), tie_break = mix(tie_break + golden_step)};
    for (const Unit& other : ctx.world.units) {
      if (other.alive() && other.team != unit.team && !ctx.is_prop(other))
        safety.first = std::min(safety.first, length_squared(other.position - point.position));
    }
    if (safety > best) std::tie(best, safest) = std::pair{safety, &point};
  });
  return safest;
}

void take_point(const TickContext& ctx, Unit& unit, const SpawnPoint* point) {
  if (point == nullptr) return;
  set_home(ctx, unit, point->position, point->yaw);
  if (point->route != 0) unit.ai.route = point->route;
}

/// An AI that has changed its profile starts again with its first.
void bring_to_life(const TickContext& ctx, Unit& unit) {
  const auto forget = []<class Value>(const Field& field, Value& value) {
    if (field.outlasts_death) return;
    // Clearing a list keeps its memory.
    if constexpr (requires { value.clear(); }) {
      value.clear();
    } else {
      value = {};
    }
  };
  visit_fields(unit, forget);
  visit_lists(unit, forget);
  reset_variables(unit.variables, ctx.definitions, Reset::life);
  // A door may have closed on its home.
  const bool may_be_blocked = ctx.arena.solids.has_movers();
  unit.position = may_be_blocked ? make_room(ctx.collision, unit.home, body_of({}, ctx.type_of(unit))) : unit.home;
  unit.yaw = unit.home_yaw;
  unit.ai.profile = unit.ai.first_profile;
  if (unit.own_team != 0) {
    unit.team = static_cast<std::uint16_t>(std::exchange(unit.own_team, 0) - 1);
    ctx.emit({.kind = EventKind::team, .unit = unit.id, .amount = unit.team});
  }
  equip_new_unit(unit, ctx.definitions);
  place_long_body(ctx, unit);
  unit.airborne = unit.position.y > ctx.collision.ground_under(unit.position, ctx.body_of(unit)) + contact_slack;
  enter_initial(ctx, unit);
  if (ctx.definitions.has_varying_modifiers) {
    update_modifiers(ctx, {&unit, 1});
    unit.hp = unit.attributes().hp;
  }
  ctx.note({Occasion::spawn, 0, unit.id, unit.team});
  ctx.scratch.rules.has_headcount_changed = true;
}

void begin_with(const TickContext& ctx, Unit& unit, const Character& character) {
  if (character.hp > 0) unit.hp = std::min(unit.hp, character.hp);
  const std::vector<ResourceDef>& resource_defs = ctx.type_of(unit).resource_defs;
  for (std::size_t i = 0; i < resource_defs.size(); ++i) {
    const auto stock = std::ranges::find(character.stocks, resource_defs[i].resource, &Stock::resource);
    if (stock != character.stocks.end())
      unit.resources[i].amount = std::min(stock->amount, resource_defs[i].max).raw * ctx.definitions.tick_rate;
  }
}

/// Nothing that held the unit in its last life holds it in the next.
void let_go_of(World& world, UnitId unit) {
  for (Projectile& projectile : world.projectiles) {
    if (projectile.target == unit) projectile.target = UnitId::none;
    const auto victim = std::ranges::lower_bound(projectile.victims, unit, {}, &Victim::unit);
    if (victim != projectile.victims.end() && victim->unit == unit) projectile.victims.erase(victim);
  }
}

}  // namespace

std::size_t TeamSizes::of(std::span<const Unit> units, std::uint16_t team) {
  for (; counted_ < units.size(); ++counted_) ++sizes_[units[counted_].team];
  return sizes_[team];
}

void set_home(const TickContext& ctx, Unit& unit, const Vec3& position, Angle yaw) {
  unit.home = make_room(ctx.collision, position, body_of({}, ctx.type_of(unit)));
  unit.home_yaw = yaw;
}

Unit* spawn_unit(const TickContext& ctx, const Spawn& spawn, TeamSizes& team_sizes) {
  World& world = ctx.world;
  ensure(spawn.id > world.last_id, "ids rise in spawn order");
  world.last_id = spawn.id;
  if (world.units.size() == max_units) {
    ctx.count_overflow(Pool::units);
    return nullptr;
  }
  Unit& unit =
      world.units.emplace_back(Unit{.id = spawn.id,
                                    .type = spawn.type,
                                    .team = spawn.team,
                                    .seat = spawn.seat,
                                    .roams = spawn.roams,
                                    .ai = {.first_profile = spawn.ai, .route = spawn.route},
                                    .respawn_delay = spawn.respawn_delay > 0 ? spawn.respawn_delay : ctx.mode.respawn,
                                    .levels_gained = spawn.level - 1,
                                    .build = spawn.character.build});
  world.has_slowed_character |= std::ranges::count(unit.build.perks, Stat::time_scale, &Perk::stat) > 0;
  set_home(ctx, unit, spawn.position, spawn.yaw);
  if (spawn.roams) take_point(ctx, unit, next_spawn_point(ctx, unit, world.units.size(), team_sizes));
  bring_to_life(ctx, unit);
  begin_with(ctx, unit, spawn.character);

  if (ctx.has_mode() && !ctx.is_prop(unit)) score_of(world, unit.team);
  return &unit;
}

Unit* bring_unit(const TickContext& ctx, Spawn spawn, TeamSizes& team_sizes) {
  spawn.id = UnitId{number(ctx.world.last_id) + 1};
  Unit* unit = spawn_unit(ctx, spawn, team_sizes);
  if (unit == nullptr) return nullptr;
  unit->respawn_delay = 0;
  ctx.emit({.kind = EventKind::spawn, .unit = unit->id, .subject = number(unit->type)});
  return unit;
}

void respawn(const TickContext& ctx, Unit& unit) {
  let_go_of(ctx.world, unit.id);
  bring_to_life(ctx, unit);
  ctx.emit({.kind = EventKind::respawn, .unit = unit.id});
}

void share_spawn_points(const TickContext& ctx) {
  TeamSizes team_sizes;
  for (Unit& unit : ctx.world.units) {
    if (unit.roams) take_point(ctx, unit, next_spawn_point(ctx, unit, ctx.place_of(unit) + 1, team_sizes));
  }
}

/// All choose their places before any is alive again, so that none sees further than another.
void respawn_due_units(const TickContext& ctx) {
  if (ctx.world.is_over) return;
  for (Unit& unit : ctx.world.units) {
    if (unit.respawn_in != 1) continue;
    if (ctx.mode.loadouts == LoadoutChanges::respawn) take_loadout(ctx, unit);
    if (unit.roams) take_point(ctx, unit, safest_spawn_point(ctx, unit));
  }
  for (Unit& unit : ctx.world.units) {
    if (runs_out(unit.respawn_in)) respawn(ctx, unit);
  }
}

}  // namespace riposte::sim
