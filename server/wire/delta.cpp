#include "wire/delta.hpp"

#include <limits>

#include "wire/bits.hpp"
#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

// The orders of the codes, each suited to its field's usual change over a round trip.
constexpr int count_order = 0;
constexpr int position_order = 7;
constexpr int yaw_order = 4;
constexpr int aim_order = 6;
constexpr int hp_order = 6;
constexpr int index_order = 3;
constexpr int ticks_order = 2;
constexpr int time_order = 14;

/// The bits of a unit's mask of rarer changes, the least rare first.
enum Part : std::uint32_t { machine_0, health, height, aim, identity, machine_1, machine_2, marks, part_count };
constexpr std::array<Part, 3> machine_parts{machine_0, machine_1, machine_2};

constexpr std::int64_t max_position = std::int64_t{4096} * steps_per_metre;
constexpr std::int64_t max_time = std::int64_t{1} << 40;
constexpr std::int64_t max_speed = std::int64_t{1} << 24;

constexpr bool has(std::uint64_t mask, Part part) { return (mask >> part & 1) != 0; }

/// What a client expects of a unit `elapsed` ticks on, if it is told nothing.
VisibleUnit predicted(VisibleUnit unit, std::int64_t elapsed) {
  for (VisibleMachine& machine : unit.machines)
    machine.time = std::min(max_time, machine.time + machine.speed * elapsed);
  return unit;
}

std::int32_t shorter_turn(std::int32_t from, std::int32_t to, std::int32_t steps) {
  return ((to - from + steps / 2) & (steps - 1)) - steps / 2;
}

// ---- Writing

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
  for (std::size_t i = 0; i < machine_parts.size(); ++i) mark(machine_parts[i], to.machines[i] != from.machines[i]);
  return mask;
}

void write_unit(BitWriter& out, const VisibleUnit& from, const VisibleUnit& to) {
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
}

void write_scoreboard(BitWriter& out, const Scoreboard& board) {
  const auto write = [&](auto... values) { (out.number(static_cast<std::uint64_t>(values), index_order), ...); };
  write(board.phase, board.ends, board.wave, board.winner ? *board.winner + 1 : 0, board.scores.size());
  for (const TeamScore& score : board.scores) write(score.team, score.points);
  write(board.figures.size());
  for (const UnitFigures& f : board.figures)
    write(f.unit, f.kills, f.deaths, f.hits, f.guards, f.damage_dealt, f.damage_taken);
}

// ---- Reading

template <class Value>
Value bounded(BitReader& in, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return static_cast<Value>(value);
  in.fail();
  return {};
}

template <class Value>
Value read_number(BitReader& in, int order, std::int64_t most = std::numeric_limits<Value>::max()) {
  return bounded<Value>(in, static_cast<std::int64_t>(in.number(order)), 0, most);
}

void read_change(BitReader& in, std::int32_t& value, int order, std::int64_t least, std::int64_t most) {
  value = bounded<std::int32_t>(in, value + in.signed_number(order), least, most);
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

void read_unit(BitReader& in, VisibleUnit& unit) {
  if (in.flag()) {
    read_change(in, unit.x, position_order, -max_position, max_position);
    read_change(in, unit.z, position_order, -max_position, max_position);
  }
  if (in.flag()) read_turn(in, unit.yaw, yaw_order, yaw_steps);
  const auto mask = read_number<std::uint32_t>(in, count_order, (1 << part_count) - 1);
  if (has(mask, health)) read_change(in, unit.hp, hp_order, 0, std::numeric_limits<std::int32_t>::max());
  if (has(mask, height)) {
    read_change(in, unit.y, position_order, -max_position, max_position);
    unit.grounded = in.flag();
    read_change(in, unit.stoop, count_order, 0, max_position);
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
}

Scoreboard read_scoreboard(BitReader& in) {
  constexpr std::int64_t teams = 1 << 16;
  const auto count = [&] { return read_number<std::int32_t>(in, index_order); };
  const auto damage = [&] { return read_number<std::int64_t>(in, index_order, most_damage_shown); };
  // Within braces, these are read from left to right.
  Scoreboard board{Phase{read_number<std::uint8_t>(in, index_order, number(Phase::over))},
                   Tick{read_number<std::uint32_t>(in, index_order)}, count()};
  if (const auto winner = read_number<std::int32_t>(in, index_order, teams); winner > 0)
    board.winner = static_cast<std::uint16_t>(winner - 1);
  for (auto left = read_number<std::int32_t>(in, index_order, teams); left > 0 && !in.failed(); --left) {
    board.scores.push_back({read_number<std::uint16_t>(in, index_order), count()});
  }
  for (auto left = read_number<std::size_t>(in, index_order, max_visible_units); left > 0 && !in.failed(); --left) {
    board.figures.push_back(
        {UnitId{read_number<std::uint32_t>(in, index_order)}, count(), count(), count(), count(), damage(), damage()});
  }
  return board;
}

/// Which of the baseline's units are gone.
std::vector<bool> read_departures(BitReader& in, std::size_t baseline_size) {
  std::vector<bool> gone(baseline_size);
  std::size_t place = 0;
  for (auto count = in.number(count_order); count > 0 && !in.failed(); --count, ++place) {
    place += in.number(count_order);
    if (place >= baseline_size) {
      in.fail();
    } else {
      gone[place] = true;
    }
  }
  return gone;
}

void read_arrivals(BitReader& in, std::vector<VisibleUnit>& units) {
  const auto room = static_cast<std::int64_t>(max_visible_units - std::min(max_visible_units, units.size()));
  std::int64_t id = 0;
  for (auto count = read_number<std::size_t>(in, count_order, room); count > 0 && !in.failed(); --count) {
    id += 1 + std::int64_t{read_number<std::uint32_t>(in, count_order)};
    units.push_back({.id = UnitId{bounded<std::uint32_t>(in, id, 1, std::numeric_limits<std::uint32_t>::max())}});
    read_unit(in, units.back());
  }
}

}  // namespace

Bytes encode_delta(const VisibleWorld& baseline, const VisibleWorld& world) {
  std::vector<const VisibleUnit*> successors(baseline.units.size());
  std::vector<const VisibleUnit*> arrivals;
  std::size_t place = 0;
  for (const VisibleUnit& unit : world.units) {
    while (place < successors.size() && baseline.units[place].id < unit.id) ++place;
    const bool known = place < successors.size() && baseline.units[place].id == unit.id;
    (known ? successors[place] : arrivals.emplace_back()) = &unit;
  }

  BitWriter out;
  out.number(static_cast<std::uint64_t>(std::ranges::count(successors, nullptr)), count_order);
  std::uint64_t passed = 0;
  for (const VisibleUnit* successor : successors) {
    if (successor == nullptr) out.number(passed, count_order);
    passed = successor == nullptr ? 0 : passed + 1;
  }
  for (std::size_t i = 0; i < successors.size(); ++i) {
    if (successors[i] == nullptr) continue;
    const VisibleUnit expected = predicted(baseline.units[i], world.tick - baseline.tick);
    if (out.flag(*successors[i] != expected)) write_unit(out, expected, *successors[i]);
  }
  out.number(arrivals.size(), count_order);
  std::uint32_t last_id = 0;
  for (const VisibleUnit* unit : arrivals) {
    out.number(number(unit->id) - last_id - 1, count_order);
    last_id = number(unit->id);
    write_unit(out, {}, *unit);
  }
  if (out.flag(world.scoreboard != baseline.scoreboard)) write_scoreboard(out, world.scoreboard);
  return std::move(out).finish();
}

Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta) {
  if (tick < baseline.tick) return Error{"a delta is older than its baseline"};
  BitReader in(delta);
  VisibleWorld world{.tick = tick};
  const std::vector<bool> gone = read_departures(in, baseline.units.size());
  for (std::size_t i = 0; i < gone.size(); ++i) {
    if (gone[i]) continue;
    world.units.push_back(predicted(baseline.units[i], tick - baseline.tick));
    if (in.flag()) read_unit(in, world.units.back());
  }
  const auto stayed = std::ssize(world.units);
  read_arrivals(in, world.units);
  world.scoreboard = in.flag() ? read_scoreboard(in) : baseline.scoreboard;
  if (in.failed() || !in.at_last_byte()) return Error{"a delta is malformed"};
  std::ranges::inplace_merge(world.units, world.units.begin() + stayed, {}, &VisibleUnit::id);
  if (std::ranges::adjacent_find(world.units, {}, &VisibleUnit::id) != world.units.end()) {
    return Error{"a delta adds a unit that is already there"};
  }
  return world;
}

}  // namespace riposte::wire
