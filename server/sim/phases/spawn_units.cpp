#include <tuple>

#include "core/ensure.hpp"
#include "sim/abilities/skill_use.hpp"
#include "sim/abilities/summons.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

/// Where a wave stands when its arena has no spawn points: on a ring round the origin.
constexpr Fixed wave_ring_radius = Fixed::whole(10);
/// Each turn by this angle lands in the widest gap that earlier ones left.
constexpr Angle golden_angle{137'507'764};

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

/// Units that arrive take the points in turn. The unit is the last in the world.
const SpawnPoint* next_spawn_point(const Turn& turn, const Unit& unit) {
  std::array<const SpawnPoint*, max_spawn_points> points{};
  std::size_t count = 0;
  for_each_spawn_point(turn.arena, unit.team, [&](const SpawnPoint& point) { points.at(count++) = &point; });
  if (count == 0) return nullptr;
  const bool are_its_own = points[0]->team == unit.team;
  const auto earlier =
      are_its_own ? std::ranges::count(turn.world.units, unit.team, &Unit::team) : std::ssize(turn.world.units);
  return points.at(static_cast<std::size_t>(earlier - 1) % count);
}

/// A unit that respawns takes the point furthest from any living enemy.
const SpawnPoint* safest_spawn_point(const Turn& turn, const Unit& unit) {
  const SpawnPoint* safest = nullptr;
  std::pair<Wide, std::uint64_t> best{-1, 0};
  std::uint64_t lot = turn.world.lot(unit.id);
  for_each_spawn_point(turn.arena, unit.team, [&](const SpawnPoint& point) {
    std::pair safety{product(world_reach * 4, world_reach * 4), lot = mix(lot + golden_step)};
    for (const Unit& other : turn.world.units) {
      if (other.alive() && other.team != unit.team)
        safety.first = std::min(safety.first, length_squared(other.position - point.position));
    }
    if (safety > best) std::tie(best, safest) = std::pair{safety, &point};
  });
  return safest;
}

void set_home(const Turn& turn, Unit& unit, const Vec3& position, Angle yaw) {
  unit.home = make_room(turn.arena, position, body_of({}, turn.type_of(unit)));
  unit.home_yaw = yaw;
}

void set_home(const Turn& turn, Unit& unit, const SpawnPoint* point) {
  if (point == nullptr) return;
  set_home(turn, unit, point->position, point->yaw);
  if (point->route != 0) unit.mind.route = point->route;
}

/// It keeps its memory.
template <class List>
List emptied(List& list) {
  list.clear();
  return std::move(list);
}

/// Only who the unit is, its level, build, controls, rolls and figures outlast a death. An AI that has changed its
/// profile starts again with its first.
void bring_to_life(const Turn& turn, Unit& unit) {
  unit = {.id = unit.id,
          .type = unit.type,
          .team = unit.team,
          .seat = unit.seat,
          .position = unit.home,
          .yaw = unit.home_yaw,
          .roams = unit.roams,
          .from_wave = unit.from_wave,
          .layers = emptied(unit.layers),
          .machine = {.entries = unit.machine.entries},
          .steer = unit.steer,
          .bearing = unit.bearing,
          .input = unit.input,
          .cooldowns = emptied(unit.cooldowns),
          .reserves = emptied(unit.reserves),
          .statuses = emptied(unit.statuses),
          .charging = emptied(unit.charging),
          .presses = emptied(unit.presses),
          .releases = emptied(unit.releases),
          .taps = emptied(unit.taps),
          .sequences = emptied(unit.sequences),
          .mind = {.ai = unit.mind.first_ai,
                   .first_ai = unit.mind.first_ai,
                   .route = unit.mind.route,
                   .rule_waits = emptied(unit.mind.rule_waits)},
          .rolls_drawn = unit.rolls_drawn,
          .home = unit.home,
          .home_yaw = unit.home_yaw,
          .respawn_delay = unit.respawn_delay,
          .levels_gained = unit.levels_gained,
          .figures = unit.figures,
          .belongings = emptied(unit.belongings),
          .build = std::move(unit.build),
          .tallies = std::move(unit.tallies),
          .trail = emptied(unit.trail),
          .traits = {.skills = emptied(unit.traits.skills)}};
  outfit(unit, turn.definitions);
  unit.airborne = unit.home.y > turn.arena.ground_under(unit.home, turn.body_of(unit)) + contact_slack;
  enter_initial(turn, unit);
}

void begin_with(const Turn& turn, Unit& unit, const Character& character) {
  if (character.hp > 0) unit.hp = std::min(unit.hp, character.hp);
  const std::vector<Supply>& supplies = turn.type_of(unit).supplies;
  for (std::size_t i = 0; i < supplies.size(); ++i) {
    const auto stock = std::ranges::find(character.stocks, supplies[i].resource, &Stock::resource);
    if (stock != character.stocks.end())
      unit.reserves[i].amount = std::min(stock->amount, supplies[i].max).raw * turn.definitions.tick_rate;
  }
}

void hand_over(Unit& unit, AiIndex ai) {
  unit.mind = {.ai = ai, .first_ai = ai};
  unit.input = {.aim_yaw = unit.input.aim_yaw, .aim_pitch = unit.input.aim_pitch};
  unit.steer = {};
}

void take_out(World& world, UnitId id, bool is_kept) {
  Unit* unit = world.find(id);
  if (unit == nullptr) return;
  if (is_kept && world.retired.size() < max_units) {
    unit->trail.clear();
    world.retired.push_back(std::move(*unit));
  }
  world.units.erase(world.units.begin() + (unit - world.units.data()));
}

/// It clears away the last wave's dead.
void spawn_wave(const Turn& turn) {
  World& world = turn.world;
  std::erase_if(world.units, [](const Unit& unit) { return unit.from_wave; });
  turn.emit({.kind = EventKind::wave, .amount = ++world.wave});
  Angle round = golden_angle;
  for (const Squad& squad : turn.mode.waves.at(static_cast<std::size_t>(world.wave - 1))) {
    for (std::int32_t i = 0; i < squad.count; ++i, round = round + golden_angle) {
      const Vec3 outward = normalized(turn.arena.on_plane(forward(round)));
      Unit* unit = spawn_unit(turn, {.id = UnitId{number(world.last_id) + 1},
                                     .type = squad.type,
                                     .team = turn.mode.wave_team,
                                     .position = outward * wave_ring_radius,
                                     .yaw = heading(-outward),
                                     .ai = squad.ai,
                                     .roams = true});
      if (unit == nullptr) continue;
      unit->from_wave = true;
      unit->respawn_delay = 0;
      turn.emit({.kind = EventKind::spawn, .unit = unit->id, .subject = number(unit->type)});
    }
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

/// All choose their places before any is alive again, so that none sees further than another.
void respawn_the_due(const Turn& turn) {
  if (turn.world.is_over) return;
  for (Unit& unit : turn.world.units) {
    if (unit.respawn_in == 1 && unit.roams) set_home(turn, unit, safest_spawn_point(turn, unit));
  }
  for (Unit& unit : turn.world.units) {
    if (!runs_out(unit.respawn_in)) continue;
    let_go_of(turn.world, unit.id);
    bring_to_life(turn, unit);
    turn.emit({.kind = EventKind::respawn, .unit = unit.id});
  }
}

}  // namespace

Unit* spawn_unit(const Turn& turn, const Spawn& spawn) {
  World& world = turn.world;
  ensure(spawn.id > world.last_id, "ids rise in spawn order");
  world.last_id = spawn.id;
  if (world.units.size() == max_units) {
    turn.lose(Pool::units);
    return nullptr;
  }
  Unit& unit =
      world.units.emplace_back(Unit{.id = spawn.id,
                                    .type = spawn.type,
                                    .team = spawn.team,
                                    .seat = spawn.seat,
                                    .roams = spawn.roams,
                                    .mind = {.first_ai = spawn.ai, .route = spawn.route},
                                    .respawn_delay = spawn.respawn_delay > 0 ? spawn.respawn_delay : turn.mode.respawn,
                                    .levels_gained = spawn.level - 1,
                                    .build = spawn.character.build});
  set_home(turn, unit, spawn.position, spawn.yaw);
  if (spawn.roams) set_home(turn, unit, next_spawn_point(turn, unit));
  bring_to_life(turn, unit);
  begin_with(turn, unit, spawn.character);

  const auto score = std::ranges::lower_bound(world.scores, unit.team, {}, &Score::team);
  if (turn.has_mode() && (score == world.scores.end() || score->team != unit.team))
    world.scores.insert(score, {unit.team});
  return &unit;
}

void admit(const Turn& turn, const Commands& commands) {
  World& world = turn.world;
  for (const UnitId id : commands.despawns) take_out(world, id, false);
  for (const UnitId id : commands.retirements) take_out(world, id, true);
  bool has_summoned = false;
  bool has_respawning = false;
  for (Unit& unit : world.units) {
    look_ahead(world, unit, &Unit::charging, [](const Unit& next) {
      prefetch(next.cooldowns.data());
      prefetch(next.reserves.data());
    });
    if (!unit.cooldowns.empty() || !unit.reserves.empty()) recover(turn, unit);
    has_summoned |= unit.master != UnitId::none;
    has_respawning |= unit.respawn_in > 0;
  }
  if (has_summoned) dismiss_summoned(turn);
  if (has_respawning) respawn_the_due(turn);

  for (const Spawn& spawn : commands.spawns) spawn_unit(turn, spawn);
  for (const Handover& handover : commands.handovers) {
    if (Unit* unit = world.find(handover.unit)) hand_over(*unit, handover.ai);
  }
  if (runs_out(world.wave_in) && world.wave < std::ssize(turn.mode.waves)) spawn_wave(turn);
}

}  // namespace riposte::sim
