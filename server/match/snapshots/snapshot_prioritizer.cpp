#include "match/snapshots/snapshot_prioritizer.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "wire/packed/lists.hpp"

namespace riposte::match {
namespace {

/// Within this, one record is hardly more urgent than another.
constexpr float near_steps = 10.0F * wire::steps_per_metre;

/// Counts the bits of the entries that are added, in any order.
class EntryBits {
 public:
  explicit EntryBits(std::uint32_t back) : back_(back) {}

  void add(const DueRecord& record) {
    Ids& ids = ids_.at(number(record.list));
    ++ids.count;
    ids.least = std::min(ids.least, record.id);
    ids.most = std::max(ids.most, record.id);
    changes_ += of(record);
  }
  /// What it would add, but for its id.
  std::size_t of(const DueRecord& record) const {
    return wire::ListWriter::baseline_bits(back_, record.from) + record.changes.count;
  }
  std::size_t total_with(const DueRecord& record) const {
    EntryBits with = *this;
    with.add(record);
    return with.total();
  }
  /// It is quicker to ask than the total, and no more.
  std::size_t without_ids() const { return changes_; }
  std::size_t total() const { return changes_ + ids_[0].bits() + ids_[1].bits(); }

 private:
  struct Ids {
    std::size_t count = 0;
    std::uint32_t least = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t most = 0;

    std::size_t bits() const { return wire::ListWriter::most_id_bits(count, least, most); }
  };

  std::uint32_t back_;
  std::array<Ids, 2> ids_;
  std::size_t changes_ = 0;
};

/// Records by rank, the least first. They are filed in narrow bands, and only the bands that the packet may end in are
/// ever sorted.
class Ranking {
 public:
  /// Takes the records that are not chosen yet. `rank(place)` must not be negative.
  template <class Rank>
  void start(std::span<const DueRecord> due, Rank rank) {
    added_.resize(due.size());
    std::size_t count = 0;
    for (std::uint32_t place = 0; place < due.size(); ++place) {
      added_[count] = std::uint64_t{std::bit_cast<std::uint32_t>(rank(place))} << 32 | place;
      count += due[place].is_chosen ? 0U : 1U;
    }
    added_.resize(count);
    file_in_bands();
  }

  /// Chooses by rank until one does not fit, and says whether all did. The first goes whatever it takes. The ids of no
  /// choice take over `most_id_bits`.
  bool choose(std::span<DueRecord> due, SnapshotCache& cache, std::size_t room, std::size_t most_id_bits,
              EntryBits& bits) {
    const auto record_at = [&](std::size_t at) -> DueRecord& { return due[static_cast<std::uint32_t>(filed_[at])]; };
    // The bands that fit whatever their ids take go whole.
    std::size_t sure = 0;
    for (std::size_t taken = bits.without_ids() + most_id_bits; sure < filed_.size(); ++sure) {
      record_at(sure).write(cache);
      taken += bits.of(record_at(sure));
      if (taken > room) break;
    }
    if (sure < filed_.size()) sure = band_of(filed_[sure]) == 0 ? 0 : ends_.at(band_of(filed_[sure]) - 1);
    EntryBits taken = bits;
    for (std::size_t at = 0; at < sure; ++at) {
      taken.add(record_at(at));
      record_at(at).is_chosen = true;
    }
    bits = taken;
    for (std::size_t at = sure, sorted = sure; at < filed_.size(); ++at) {
      if (at == sorted) {
        sorted = ends_.at(band_of(filed_[at]));
        std::ranges::sort(std::span(filed_).first(sorted).subspan(at));
      }
      DueRecord& record = record_at(at);
      record.write(cache);
      if (at > 0 && bits.total_with(record) > room) return false;
      bits.add(record);
      record.is_chosen = true;
    }
    return true;
  }

 private:
  static constexpr int bands = 64;

  /// The bits of a float rise with it, and their top is its logarithm. There are four bands to each doubling from 16.
  static std::size_t band_of(std::uint64_t entry) {
    constexpr auto first = static_cast<int>(std::bit_cast<std::uint32_t>(16.0F) >> 21);
    return static_cast<std::size_t>(std::clamp(static_cast<int>(entry >> 53) - first, 0, bands - 1));
  }

  /// A counting sort: each count becomes its band's start, and walks up to its end as the band fills.
  void file_in_bands() {
    ends_ = {};
    for (const std::uint64_t entry : added_) ++ends_.at(band_of(entry));
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
    filed_.resize(added_.size());
    for (const std::uint64_t entry : added_) filed_[ends_.at(band_of(entry))++] = entry;
  }

  // Each entry is a rank's bits, and then a place among the records.
  std::vector<std::uint64_t> added_;
  std::vector<std::uint64_t> filed_;
  std::array<std::uint32_t, bands> ends_{};
};

/// No choice among `due` takes more for its ids.
std::size_t most_id_bits_of(std::span<const DueRecord> due) {
  const auto things = std::ranges::partition_point(due, [](const DueRecord& each) { return each.list == List::units; });
  const auto most_for = [](std::span<const DueRecord> list) {
    return list.empty() ? wire::ListWriter::most_id_bits_of_any(0, 1, 1)
                        : wire::ListWriter::most_id_bits_of_any(list.size(), list.front().id, list.back().id);
  };
  return most_for({due.begin(), things}) + most_for({things, due.end()});
}

}  // namespace

std::size_t bits_of(std::span<DueRecord> due, std::uint32_t back, SnapshotCache& cache, std::size_t most) {
  EntryBits bits(back);
  for (DueRecord& record : due) {
    record.write(cache);
    bits.add(record);
    if (bits.without_ids() > most) break;
  }
  return bits.total();
}

bool prioritize(std::span<DueRecord> due, std::uint32_t back, SnapshotCache& cache, const wire::VisibleUnit* own,
                std::size_t room) {
  thread_local Ranking ranking;
  thread_local std::vector<float> distances;
  distances.resize(due.size());
  const std::array spots{cache.spots(List::units), cache.spots(List::things)};
  for (std::size_t place = 0; place < due.size(); ++place) {
    DueRecord& record = due[place];
    record.is_chosen = false;
    const SnapshotCache::Spot& spot = spots.at(number(record.list))[record.place];
    const auto x = static_cast<float>(own == nullptr ? 0 : spot.x - own->x);
    const auto z = static_cast<float>(own == nullptr ? 0 : spot.z - own->z);
    const bool is_own = own != nullptr && record.list == List::units && record.id == number(own->id);
    distances[place] = is_own ? 0 : 1 + std::sqrt(x * x + z * z);
  }
  const std::span<const float> distance = distances;
  const std::size_t most_id_bits = most_id_bits_of(due);
  EntryBits bits(back);
  if (own != nullptr) {
    ranking.start(due, [&](std::uint32_t place) { return distance[place]; });
    ranking.choose(due, cache, room / 3, most_id_bits, bits);
  }
  ranking.start(due, [&](std::uint32_t place) {
    return (distance[place] + near_steps) / static_cast<float>(due[place].waited + 1);
  });
  return ranking.choose(due, cache, room, most_id_bits, bits);
}

}  // namespace riposte::match
