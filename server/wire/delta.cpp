#include "wire/delta.hpp"

#include "wire/delta_codes.hpp"
#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

using namespace codes;

void write_scoreboard(BitWriter& out, const Scoreboard& board) {
  const auto write = [&](auto... values) { (out.number(static_cast<std::uint64_t>(values), index_order), ...); };
  write(board.phase, board.ends, board.wave, board.winner ? *board.winner + 1 : 0, board.scores.size());
  for (const TeamScore& score : board.scores) write(score.team, score.points);
  write(board.figures.size());
  for (const UnitFigures& f : board.figures)
    write(f.unit, f.kills, f.deaths, f.hits, f.guards, f.damage_dealt, f.damage_taken);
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

/// Both lists are by id.
template <class Record>
void write_list(BitWriter& out, const std::vector<Record>& baseline, const std::vector<Record>& records,
                std::int64_t elapsed) {
  std::vector<const Record*> successors(baseline.size());
  std::vector<const Record*> arrivals;
  std::size_t place = 0;
  for (const Record& record : records) {
    while (place < successors.size() && baseline[place].id < record.id) ++place;
    const bool known = place < successors.size() && baseline[place].id == record.id;
    (known ? successors[place] : arrivals.emplace_back()) = &record;
  }

  out.number(static_cast<std::uint64_t>(std::ranges::count(successors, nullptr)), count_order);
  std::uint64_t passed = 0;
  for (const Record* successor : successors) {
    if (successor == nullptr) out.number(passed, count_order);
    passed = successor == nullptr ? 0 : passed + 1;
  }
  for (std::size_t i = 0; i < successors.size(); ++i) {
    if (successors[i] == nullptr) continue;
    const Record expected = predicted(baseline[i], elapsed);
    if (out.flag(*successors[i] != expected)) write_changes(out, expected, *successors[i]);
  }
  out.number(arrivals.size(), count_order);
  std::uint32_t last_id = 0;
  for (const Record* record : arrivals) {
    out.number(number(record->id) - last_id - 1, count_order);
    last_id = number(record->id);
    write_changes(out, Record{}, *record);
  }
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

template <class Record>
std::size_t count_bits(const Record* expected, const Record& record) {
  if (expected != nullptr && *expected == record) return 0;
  BitWriter out;
  if (expected == nullptr) out.number(number(record.id), count_order);
  write_changes(out, expected == nullptr ? Record{} : *expected, record);
  return out.bit_count();
}

}  // namespace

std::size_t bits_for(const VisibleUnit* expected, const VisibleUnit& record) { return count_bits(expected, record); }
std::size_t bits_for(const VisibleThing* expected, const VisibleThing& record) { return count_bits(expected, record); }

Bytes encode_delta(const VisibleWorld& baseline, const VisibleWorld& world) {
  const std::int64_t elapsed = world.tick - baseline.tick;
  BitWriter out;
  write_list(out, baseline.units, world.units, elapsed);
  if (out.flag(world.scoreboard != baseline.scoreboard)) write_scoreboard(out, world.scoreboard);
  if (out.flag(world.things != baseline.things)) write_list(out, baseline.things, world.things, elapsed);
  return std::move(out).finish();
}

Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta) {
  if (tick < baseline.tick) return Error{"a delta is older than its baseline"};
  const std::int64_t elapsed = tick - baseline.tick;
  BitReader in(delta);
  VisibleWorld world{.tick = tick, .units = read_list(in, baseline.units, elapsed, max_visible_units)};
  world.scoreboard = in.flag() ? read_scoreboard(in) : baseline.scoreboard;
  world.things = in.flag() ? read_list(in, baseline.things, elapsed, max_visible_things) : baseline.things;
  // What a later release adds comes after this.
  if (in.failed()) return Error{"a delta is malformed"};
  return world;
}

}  // namespace riposte::wire
