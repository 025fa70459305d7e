#include "replay/view.hpp"

#include "replay/limits.hpp"
#include "wire/limits.hpp"

namespace riposte::replay {
namespace {

static_assert(wire::time_per_tick == Decimal::scale);
static_assert(wire::max_visible_units == sim::max_units);

std::int32_t to_steps(Fixed metres) {
  return static_cast<std::int32_t>(shift_rounded(Wide{metres.raw} * wire::steps_per_metre, Fixed::fraction_bits));
}

std::int32_t to_steps(Angle angle, int steps) {
  return static_cast<std::int32_t>(divide_rounded(angle.raw * steps, full_turn.raw) % steps);
}

wire::VisibleMachine view_of(const sim::Machine& machine, const sim::Unit& unit, const sim::Definitions& definitions) {
  const sim::State& state = definitions.states[machine.state];
  const bool stands = unit.pace() == zero || machine.stopped || machine.time == state.end;
  const sim::StateTime speed = sim::paced(sim::speed_in(definitions.unit_types[unit.type], state), unit.pace());
  return {.running = true,
          .state = number(machine.state),
          .entries = static_cast<std::uint8_t>(machine.entries),
          .time = machine.time,
          .speed = stands ? 0 : static_cast<std::int32_t>(speed)};
}

}  // namespace

wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions) {
  wire::VisibleWorld view{.tick = world.tick, .scoreboard = scoreboard_of(world, definitions, false)};
  view.units.reserve(world.units.size());
  for (const sim::Unit& unit : world.units) {
    view.units.push_back({.id = unit.id,
                          .type = number(unit.type),
                          .team = unit.team,
                          .seat = unit.seat,
                          .x = to_steps(unit.position.x),
                          .y = to_steps(unit.position.y),
                          .z = to_steps(unit.position.z),
                          .yaw = to_steps(unit.yaw, wire::yaw_steps),
                          .aim_yaw = to_steps(unit.input.aim_yaw, wire::aim_steps),
                          .aim_pitch = to_steps(unit.input.aim_pitch, wire::aim_steps),
                          .hp = unit.hp,
                          .grounded = !unit.airborne,
                          .stoop = to_steps(unit.stoop),
                          .switches = unit.switches,
                          .lock = unit.lock,
                          .machines = {view_of(unit.machine, unit, definitions)}});
  }
  return view;
}

wire::Scoreboard scoreboard_of(const sim::World& world, const sim::Definitions& definitions, bool with_figures) {
  if (world.mode == sim::ModeIndex::none) return {};
  const sim::Mode& mode = definitions.modes[world.mode];
  wire::Scoreboard board{.phase = wire::Phase::playing, .wave = world.wave};
  if (world.is_over) {
    board.phase = wire::Phase::over;
    if (world.winner > 0) board.winner = static_cast<std::uint16_t>(world.winner - 1);
  } else if (world.tick < Tick{} + mode.countdown) {
    board.phase = wire::Phase::countdown;
    board.ends = Tick{} + mode.countdown;
  } else if (mode.time_limit > 0) {
    board.ends = Tick{} + mode.countdown + mode.time_limit;
  }
  for (const sim::Score& score : world.scores) board.scores.push_back({score.team, score.points});
  if (!with_figures && !world.is_over) return board;
  for (const sim::Unit& unit : world.units) {
    const sim::Figures& f = unit.figures;
    board.figures.push_back({unit.id, f.kills, f.deaths, f.hits, f.guards,
                             std::min(f.damage_dealt, wire::most_damage_shown),
                             std::min(f.damage_taken, wire::most_damage_shown)});
  }
  return board;
}

Ticks snapshot_interval(int tick_rate) { return sim::to_ticks(snapshot_seconds, tick_rate); }

void track_names(wire::Names& names, const sim::Commands& commands, std::span<const Event> events,
                 const wire::Description& description) {
  for (const UnitId unit : commands.despawns) names.erase(unit);
  for (const sim::Spawn& spawn : commands.spawns) names[spawn.id] = spawn.name;
  for (const Event& event : events) {
    if (event.kind != EventKind::spawn) continue;
    names[event.unit] = description.unit_types.at(event.subject).id + '#' + std::to_string(number(event.unit));
  }
}

}  // namespace riposte::replay
