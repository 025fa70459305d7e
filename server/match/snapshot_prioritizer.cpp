#include "match/snapshot_prioritizer.hpp"

#include <cmath>

#include "match/interest.hpp"
#include "wire/delta.hpp"

namespace riposte::match {
namespace {

/// What a name's table, offset and padding can take in a FlatBuffer, beside its text.
constexpr std::size_t name_overhead_bytes = 24;
/// The counts of a delta, the scoreboard of a usual match, and the lists' own bytes in the FlatBuffer.
constexpr std::int64_t slack_bits = std::int64_t{8} * 64;
/// Within this, one record is hardly more urgent than another.
constexpr double near_steps = 10.0 * wire::steps_per_metre;
constexpr std::uint64_t first_thing_key = std::uint64_t{1} << 32;

/// A record that the client does not have as it is now.
struct Candidate {
  std::uint64_t key = 0;
  std::size_t place = 0;  ///< In its list of the wanted world.
  std::int64_t fresh_bits = 0;
  std::int64_t stale_bits = 0;
  double distance = 0;
  double urgency = 0;
  Tick since{};
  bool is_chosen = false;
};

/// One list of the world being made. It has a place for each wanted record, which is empty while the client lacks it.
template <class Record>
class Draft {
 public:
  Draft(const SnapshotPrioritizer::Worlds& worlds, std::vector<Record> wire::VisibleWorld::*list)
      : worlds_(worlds), list_(list), records_((worlds.wanted.*list).size()) {}

  /// Adds the candidates, and returns the bits that the list takes if none is chosen.
  std::int64_t survey(std::uint64_t first_key, const wire::Names& names, const wire::VisibleUnit* own,
                      std::vector<Candidate>& candidates) {
    const std::vector<Record>& wanted = worlds_.wanted.*list_;
    std::int64_t bits = std::ssize(worlds_.baseline.*list_);
    std::int64_t departures = bits;
    for (std::size_t place = 0; place < wanted.size(); ++place) {
      const Record& fresh = wanted[place];
      const std::optional<Record> expected = carried(worlds_.baseline, fresh);
      const std::optional<Record> stale = records_[place] = carried(worlds_.last_sent, fresh);
      const std::int64_t stale_bits = stale ? cost(expected, *stale, names) : 0;
      bits += stale_bits;
      if (expected && stale) --departures;
      if (stale == fresh) continue;
      const double distance = own == nullptr ? 0 : std::sqrt(static_cast<double>(distance_squared(*own, fresh)));
      const bool is_own = first_key == 0 && own != nullptr && number(own->id) == number(fresh.id);
      candidates.push_back(
          {first_key + number(fresh.id), place, cost(expected, fresh, names), stale_bits, is_own ? -1 : distance});
    }
    return bits + 4 * departures;
  }

  void refresh(std::size_t place) { records_[place] = (worlds_.wanted.*list_)[place]; }

  std::vector<Record> finish() {
    std::vector<Record> list;
    for (std::optional<Record>& record : records_) {
      if (record) list.push_back(*std::move(record));
    }
    return list;
  }

 private:
  /// As a client that has `world` would have it now.
  std::optional<Record> carried(const wire::VisibleWorld& world, const Record& record) const {
    const Record* found = wire::find_in(world.*list_, record.id);
    if (found == nullptr) return std::nullopt;
    return wire::predicted(*found, worlds_.wanted.tick - world.tick);
  }

  static std::int64_t cost(const std::optional<Record>& expected, const Record& record, const wire::Names& names) {
    std::size_t bits = wire::bits_for(expected ? &*expected : nullptr, record);
    if constexpr (std::is_same_v<Record, wire::VisibleUnit>) {
      if (!expected) bits += 8 * (names.at(record.id).size() + name_overhead_bytes);
    }
    return static_cast<std::int64_t>(bits);
  }

  const SnapshotPrioritizer::Worlds& worlds_;
  std::vector<Record> wire::VisibleWorld::*list_;
  std::vector<std::optional<Record>> records_;
};

/// Chooses in order, until one does not fit what is `spare`, or its share.
void choose_in_order(std::vector<Candidate>& candidates, std::int64_t share, std::int64_t& spare) {
  for (Candidate& candidate : candidates) {
    if (candidate.is_chosen) continue;
    const std::int64_t extra = candidate.fresh_bits - candidate.stale_bits;
    share -= candidate.fresh_bits;
    if ((extra > spare || share < 0) && candidate.distance >= 0) return;
    spare -= extra;
    candidate.is_chosen = true;
  }
}

}  // namespace

wire::VisibleWorld SnapshotPrioritizer::choose(const Worlds& worlds, const wire::Names& names,
                                               const wire::VisibleUnit* own, std::size_t bytes) {
  const Tick now = worlds.wanted.tick;
  Draft units(worlds, &wire::VisibleWorld::units);
  Draft things(worlds, &wire::VisibleWorld::things);
  std::vector<Candidate> candidates;
  const auto room = static_cast<std::int64_t>(bytes * 8);
  std::int64_t spare = room - slack_bits - units.survey(0, names, own, candidates);
  spare -= things.survey(first_thing_key, names, own, candidates);
  for (Candidate& candidate : candidates) {
    const auto waiting = stale_since_.find(candidate.key);
    candidate.since = waiting == stale_since_.end() ? now : waiting->second;
    candidate.urgency = static_cast<double>(now - candidate.since + 1) / (candidate.distance + near_steps);
  }

  if (own != nullptr) {
    std::ranges::stable_sort(candidates, {}, &Candidate::distance);
    choose_in_order(candidates, room / 3, spare);
  }
  std::ranges::stable_sort(candidates, std::ranges::greater{}, &Candidate::urgency);
  // One that has waited this long goes even if it overfills the snapshot, as one larger than all the room must.
  constexpr Ticks patience = 600;
  if (!candidates.empty() && now - candidates.front().since > patience)
    spare = std::max(spare, candidates.front().fresh_bits);
  choose_in_order(candidates, std::numeric_limits<std::int64_t>::max(), spare);

  stale_since_.clear();
  for (const Candidate& candidate : candidates) {
    if (!candidate.is_chosen) {
      stale_since_.emplace(candidate.key, candidate.since);
    } else if (candidate.key < first_thing_key) {
      units.refresh(candidate.place);
    } else {
      things.refresh(candidate.place);
    }
  }
  return {now, units.finish(), worlds.wanted.scoreboard, things.finish()};
}

}  // namespace riposte::match
