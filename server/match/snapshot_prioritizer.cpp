#include "match/snapshot_prioritizer.hpp"

#include <cmath>

#include "match/interest.hpp"
#include "wire/packed/lists.hpp"

namespace riposte::match {
namespace {

/// Within this, one record is hardly more urgent than another.
constexpr double near_steps = 10.0 * wire::steps_per_metre;

/// Counts the bits of the entries that are added, in any order.
class EntryBits {
 public:
  explicit EntryBits(std::uint32_t back) : back_(back) {}

  void add(const DueRecord& record) {
    Ids& ids = ids_.at(number(record.list));
    ++ids.count;
    ids.least = std::min(ids.least, record.id);
    ids.most = std::max(ids.most, record.id);
    changes_ += wire::ListWriter::baseline_bits(back_, record.from) + record.changes.count;
  }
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

struct Candidate {
  double rank = 0;  ///< The least goes first.
  std::uint32_t place = 0;
  double distance = 0;

  /// A heap gives its greatest first.
  friend bool operator<(const Candidate& a, const Candidate& b) {
    return std::pair(b.rank, b.place) < std::pair(a.rank, a.place);
  }
};

/// Chooses by rank until one does not fit, and takes those out of `candidates`. The first goes whatever it takes.
void choose_in_order(std::vector<Candidate>& candidates, std::span<DueRecord> due, std::size_t room, EntryBits& bits) {
  std::make_heap(candidates.begin(), candidates.end());
  for (bool is_first = true; !candidates.empty(); is_first = false) {
    DueRecord& record = due[candidates.front().place];
    EntryBits with = bits;
    with.add(record);
    if (with.total() > room && !is_first) return;
    bits = with;
    record.is_chosen = true;
    std::pop_heap(candidates.begin(), candidates.end());
    candidates.pop_back();
  }
}

}  // namespace

std::size_t bits_of(std::span<const DueRecord> due, std::uint32_t back) {
  EntryBits bits(back);
  for (const DueRecord& record : due) bits.add(record);
  return bits.total();
}

void prioritize(std::span<DueRecord> due, std::uint32_t back, const wire::VisibleWorld& world,
                const wire::VisibleUnit* own, std::size_t room) {
  thread_local std::vector<Candidate> candidates;
  candidates.clear();
  for (std::uint32_t place = 0; place < due.size(); ++place) {
    DueRecord& record = due[place];
    record.is_chosen = false;
    const bool is_unit = record.list == List::units;
    double distance = 0;
    if (own != nullptr) {
      distance = std::sqrt(static_cast<double>(is_unit ? distance_squared(*own, world.units[record.place])
                                                       : distance_squared(*own, world.things[record.place])));
    }
    candidates.push_back({is_unit && own == &world.units[record.place] ? -1 : distance, place, distance});
  }
  EntryBits bits(back);
  if (own != nullptr) choose_in_order(candidates, due, room / 3, bits);
  for (Candidate& candidate : candidates) {
    candidate.rank = (candidate.distance + near_steps) / (due[candidate.place].waited + 1);
  }
  choose_in_order(candidates, due, room, bits);
}

}  // namespace riposte::match
