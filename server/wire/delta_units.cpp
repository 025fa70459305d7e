#include "wire/delta.hpp"
#include "wire/delta_codes.hpp"
#include "wire/limits.hpp"

namespace riposte::wire::codes {
namespace {

/// The bits of a unit's mask of rarer changes, the least rare first.
enum Part : std::uint32_t {
  machine_0,
  health,
  height,
  aim,
  identity,
  machine_1,
  machine_2,
  marks,
  bearing,
  equip_new_unit,
  tags,
  part_count
};
constexpr std::array<Part, 3> machine_parts{machine_0, machine_1, machine_2};

constexpr std::int64_t max_time = std::int64_t{1} << 40;
constexpr std::int64_t max_speed = std::int64_t{1} << 24;

constexpr bool has(std::uint64_t mask, Part part) { return (mask >> part & 1) != 0; }

std::int32_t shorter_turn(std::int32_t from, std::int32_t to, std::int32_t steps) {
  return ((to - from + steps / 2) & (steps - 1)) - steps / 2;
}

void write_machine(BitWriter& out, const VisibleMachine& from, const VisibleMachine& to) {
  if (out.flag(to.state != from.state || to.running != from.running)) {
    out.number(to.running ? to.state + std::uint64_t{1} : 0, index_order);
  }
  out.number(static_cast<std::uint8_t>(to.entries - from.entries), count_order);
  if (out.flag(to.speed != from.speed)) out.number(static_cast<std::uint64_t>(to.speed), time_order);
  if (out.flag(to.speed > 0 && to.time % to.speed == 0)) {
    out.number(static_cast<std::uint64_t>(to.time / to.speed), ticks_order);
  } else {
    out.number(static_cast<std::uint64_t>(to.time), time_order);
  }
}

std::uint32_t changed_parts(const VisibleUnit& from, const VisibleUnit& to) {
  std::uint32_t mask = 0;
  const auto mark = [&](Part part, bool changed) { mask |= (changed ? 1U : 0U) << part; };
  mark(health, to.hp != from.hp);
  mark(height, to.y != from.y || to.grounded != from.grounded || to.stoop != from.stoop);
  mark(marks, to.switches != from.switches || to.lock != from.lock);
  mark(aim, to.aim_yaw != from.aim_yaw || to.aim_pitch != from.aim_pitch);
  mark(identity, to.type != from.type || to.team != from.team || to.seat != from.seat);
  mark(tags, to.tags != from.tags);
  mark(bearing, to.shield != from.shield || to.effects != from.effects);
  mark(equip_new_unit, to.hp_bonus != from.hp_bonus || to.levels_gained != from.levels_gained ||
                           to.weapon != from.weapon || to.master != from.master);
  for (std::size_t i = 0; i < machine_parts.size(); ++i) mark(machine_parts[i], to.machines[i] != from.machines[i]);
  return mask;
}

void write_kit(BitWriter& out, std::uint32_t mask, const VisibleUnit& unit) {
  if (has(mask, bearing)) {
    out.number(static_cast<std::uint64_t>(unit.shield), hp_order);
    out.number(unit.effects.size(), count_order);
    for (const VisibleEffect& effect : unit.effects) {
      out.number(effect.effect, index_order);
      out.number(static_cast<std::uint64_t>(effect.stacks), count_order);
      out.number(number(effect.ends), time_order);
    }
  }
  if (has(mask, equip_new_unit)) {
    out.signed_number(unit.hp_bonus, count_order);
    out.number(static_cast<std::uint64_t>(unit.levels_gained), count_order);
    out.number(unit.weapon, index_order);
    out.number(number(unit.master), count_order);
  }
  if (has(mask, tags)) {
    out.number(static_cast<std::uint32_t>(unit.tags), index_order);
    out.number(unit.tags >> 32, count_order);
  }
}

void read_turn(BitReader& in, std::int32_t& angle, int order, std::int32_t steps) {
  angle = static_cast<std::int32_t>((angle + in.signed_number(order)) & (steps - 1));
}

void read_machine(BitReader& in, VisibleMachine& machine) {
  if (in.flag()) {
    const auto code = read_number<std::uint32_t>(in, index_order);
    machine.running = code != 0;
    machine.state = machine.running ? code - 1 : 0;
  }
  machine.entries = static_cast<std::uint8_t>(machine.entries + read_number<std::uint8_t>(in, count_order));
  if (in.flag()) machine.speed = read_number<std::int32_t>(in, time_order, max_speed);
  if (in.flag()) {
    machine.time = read_number<std::int64_t>(in, ticks_order, max_time / std::max(1, machine.speed)) * machine.speed;
  } else {
    machine.time = read_number<std::int64_t>(in, time_order, max_time);
  }
}

void read_kit(BitReader& in, std::uint32_t mask, VisibleUnit& unit) {
  if (has(mask, bearing)) {
    unit.shield = read_number<std::int32_t>(in, hp_order);
    unit.effects.resize(read_number<std::size_t>(in, count_order, max_visible_effects));
    // Within braces, these are read from left to right.
    for (VisibleEffect& effect : unit.effects) {
      effect = {read_number<std::uint32_t>(in, index_order), read_number<std::int32_t>(in, count_order),
                Tick{read_number<std::uint32_t>(in, time_order)}};
    }
  }
  if (has(mask, equip_new_unit)) {
    constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
    unit.hp_bonus = bounded<std::int32_t>(in, in.signed_number(count_order), -most, most);
    unit.levels_gained = read_number<std::int32_t>(in, count_order);
    unit.weapon = read_number<std::uint32_t>(in, index_order);
    unit.master = UnitId{read_number<std::uint32_t>(in, count_order)};
  }
  if (has(mask, tags)) {
    unit.tags = read_number<std::uint32_t>(in, index_order);
    unit.tags |= std::uint64_t{read_number<std::uint32_t>(in, count_order)} << 32;
  }
}

}  // namespace

void write_changes(BitWriter& out, const VisibleUnit& from, const VisibleUnit& to) {
  if (out.flag(to.x != from.x || to.z != from.z)) {
    out.signed_number(to.x - from.x, position_order);
    out.signed_number(to.z - from.z, position_order);
  }
  if (out.flag(to.yaw != from.yaw)) out.signed_number(shorter_turn(from.yaw, to.yaw, yaw_steps), yaw_order);
  const std::uint32_t mask = changed_parts(from, to);
  out.number(mask, count_order);
  if (has(mask, health)) out.signed_number(std::int64_t{to.hp} - from.hp, hp_order);
  if (has(mask, height)) {
    out.signed_number(to.y - from.y, position_order);
    out.flag(to.grounded);
    out.signed_number(to.stoop - from.stoop, count_order);
  }
  if (has(mask, aim)) {
    out.signed_number(shorter_turn(from.aim_yaw, to.aim_yaw, aim_steps), aim_order);
    out.signed_number(to.aim_pitch - from.aim_pitch, aim_order);
  }
  if (has(mask, identity)) {
    out.number(to.type, index_order);
    out.number(to.team, index_order);
    out.number(to.seat, index_order);
  }
  if (has(mask, marks)) {
    out.number(to.switches, index_order);
    out.number(number(to.lock), index_order);
  }
  for (std::size_t i = 0; i < machine_parts.size(); ++i) {
    if (has(mask, machine_parts[i])) write_machine(out, from.machines[i], to.machines[i]);
  }
  write_kit(out, mask, to);
}

void read_changes(BitReader& in, VisibleUnit& unit) {
  if (in.flag()) {
    read_change(in, unit.x, position_order, -furthest, furthest);
    read_change(in, unit.z, position_order, -furthest, furthest);
  }
  if (in.flag()) read_turn(in, unit.yaw, yaw_order, yaw_steps);
  const auto mask = read_number<std::uint32_t>(in, count_order, (1 << part_count) - 1);
  if (has(mask, health)) read_change(in, unit.hp, hp_order, 0, std::numeric_limits<std::int32_t>::max());
  if (has(mask, height)) {
    read_change(in, unit.y, position_order, -furthest, furthest);
    unit.grounded = in.flag();
    read_change(in, unit.stoop, count_order, 0, furthest);
  }
  if (has(mask, aim)) {
    read_turn(in, unit.aim_yaw, aim_order, aim_steps);
    read_change(in, unit.aim_pitch, aim_order, -aim_steps / 4, aim_steps / 4);
  }
  if (has(mask, identity)) {
    unit.type = read_number<std::uint32_t>(in, index_order);
    unit.team = read_number<std::uint16_t>(in, index_order);
    unit.seat = read_number<std::uint16_t>(in, index_order);
  }
  if (has(mask, marks)) {
    unit.switches = read_number<std::uint32_t>(in, index_order);
    unit.lock = UnitId{read_number<std::uint32_t>(in, index_order)};
  }
  for (std::size_t i = 0; i < machine_parts.size(); ++i) {
    if (has(mask, machine_parts[i])) read_machine(in, unit.machines[i]);
  }
  read_kit(in, mask, unit);
}

}  // namespace riposte::wire::codes

namespace riposte::wire {

VisibleUnit predicted(VisibleUnit unit, std::int64_t elapsed) {
  for (VisibleMachine& machine : unit.machines)
    machine.time = std::min(codes::max_time, machine.time + machine.speed * elapsed);
  return unit;
}

}  // namespace riposte::wire
