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
  const bool stands = unit.freeze > 0 || machine.stopped || machine.time == state.end;
  return {.running = true,
          .state = number(machine.state),
          .entries = static_cast<std::uint8_t>(machine.entries),
          .time = machine.time,
          .speed = stands ? 0 : static_cast<std::int32_t>(sim::speed_in(definitions.unit_types[unit.type], state))};
}

}  // namespace

wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions) {
  wire::VisibleWorld view{.tick = world.tick};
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
                          .machines = {view_of(unit.machine, unit, definitions)}});
  }
  return view;
}

Ticks snapshot_interval(int tick_rate) { return sim::to_ticks(snapshot_seconds, tick_rate); }

void track_names(wire::Names& names, const sim::Commands& commands) {
  for (const UnitId unit : commands.despawns) names.erase(unit);
  for (const sim::Spawn& spawn : commands.spawns) names[spawn.id] = spawn.name;
}

}  // namespace riposte::replay
