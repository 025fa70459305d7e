#include "replay/format/views_1.hpp"

#include "wire/bits.hpp"
#include "wire/limits.hpp"

namespace riposte::wire::format_1 {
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

constexpr std::int64_t furthest = std::int64_t{4096} * steps_per_metre;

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
  outfit,
  tags,
  part_count
};
constexpr std::array<Part, 3> machine_parts{machine_0, machine_1, machine_2};

constexpr std::int64_t max_time = std::int64_t{1} << 40;
constexpr std::int64_t max_speed = std::int64_t{1} << 24;

constexpr bool has(std::uint64_t mask, Part part) { return (mask >> part & 1) != 0; }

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
  if (has(mask, outfit)) {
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

void read_triple(BitReader& in, std::array<std::int32_t, 3>& triple) {
  if (!in.flag()) return;
  for (std::int32_t& value : triple) read_change(in, value, position_order, -furthest, furthest);
}

void read_changes(BitReader& in, VisibleThing& thing) {
  read_triple(in, thing.position);
  read_triple(in, thing.velocity);
  if (!in.flag()) return;
  thing.stage = ThingStage{read_number<std::uint8_t>(in, index_order, number(ThingStage::pickup))};
  thing.type = read_number<std::uint32_t>(in, index_order);
  thing.owner = UnitId{read_number<std::uint32_t>(in, index_order)};
  thing.team = read_number<std::uint16_t>(in, index_order);
  thing.count = read_number<std::int32_t>(in, index_order);
}

VisibleUnit predicted(VisibleUnit unit, std::int64_t elapsed) {
  for (VisibleMachine& machine : unit.machines)
    machine.time = std::min(max_time, machine.time + machine.speed * elapsed);
  return unit;
}

VisibleThing predicted(const VisibleThing& thing, std::int64_t /*elapsed*/) { return thing; }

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

/// Which of the baseline's records are gone.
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

/// An arrival that is already there is a fault.
template <class Record>
std::vector<Record> read_list(BitReader& in, const std::vector<Record>& baseline, std::int64_t elapsed,
                              std::size_t most) {
  std::vector<Record> records;
  records.reserve(baseline.size());
  const std::vector<bool> gone = read_departures(in, baseline.size());
  for (std::size_t i = 0; i < gone.size(); ++i) {
    if (gone[i]) continue;
    records.push_back(predicted(baseline[i], elapsed));
    if (in.flag()) read_changes(in, records.back());
  }
  const auto stayed = std::ssize(records);
  const auto room = static_cast<std::int64_t>(most - std::min(most, records.size()));
  std::int64_t id = 0;
  for (auto count = read_number<std::size_t>(in, count_order, room); count > 0 && !in.failed(); --count) {
    id += 1 + std::int64_t{read_number<std::uint32_t>(in, count_order)};
    records.push_back(
        {.id = decltype(Record::id){bounded<std::uint32_t>(in, id, 1, std::numeric_limits<std::uint32_t>::max())}});
    read_changes(in, records.back());
  }
  if (in.failed()) return {};
  std::ranges::inplace_merge(records, records.begin() + stayed, {}, &Record::id);
  if (std::ranges::adjacent_find(records, {}, &Record::id) != records.end()) in.fail();
  return records;
}

}  // namespace

Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta) {
  if (tick < baseline.tick) return Error{"a delta is older than its baseline"};
  const std::int64_t elapsed = tick - baseline.tick;
  BitReader in(delta);
  VisibleWorld world{.tick = tick, .units = read_list(in, baseline.units, elapsed, max_visible_units)};
  world.scoreboard = in.flag() ? read_scoreboard(in) : baseline.scoreboard;
  world.things = in.flag() ? read_list(in, baseline.things, elapsed, max_visible_things) : baseline.things;
  if (in.failed()) return Error{"a delta is malformed"};
  return world;
}

}  // namespace riposte::wire::format_1
