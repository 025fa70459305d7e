#pragma once

#include <functional>

#include "wire/packed/rows.hpp"

// A list of units or things, as what has changed in it. Snapshots and recordings share the format.

namespace riposte::wire {

inline constexpr int entry_order = 0;
inline constexpr int age_order = 2;

/// Writes one list. Its departures come first, and then its entries; the ids of each must rise.
class ListWriter {
 public:
  /// `back` is the age of the baseline that most entries have, or 0 for none.
  ListWriter(BitWriter& out, std::int64_t back) : out_(out), back_(back) {}

  void departures(std::span<const std::uint32_t> ids);
  void entries(std::size_t count);
  /// The record's changes must follow. `from` is the age of its baseline, or 0 for none.
  void entry(std::uint32_t id, std::int64_t from) {
    const std::uint32_t gap = id - std::exchange(last_id_, id) - 1;
    if (gap >= 1U << 12 || from >= 1 << 12) {
      out_.number(gap, entry_order);
      if (out_.flag(from != back_)) out_.number(static_cast<std::uint64_t>(from), age_order);
      return;
    }
    // The same in one write, and with no branch that a crowd would mispredict.
    const ShortCode step = short_code(gap, entry_order);
    const ShortCode age = short_code(static_cast<std::uint64_t>(from), age_order);
    const int differs = from != back_ ? 1 : 0;
    out_.bits(step.bits | (age.bits << 1 | 1) * static_cast<std::uint64_t>(differs) << step.count,
              step.count + 1 + age.count * differs);
  }

  static std::size_t departures_bits(std::span<const std::uint32_t> ids);
  /// What `entry` takes, but for the id.
  static std::size_t baseline_bits(std::int64_t back, std::int64_t from) {
    return 1 + (from == back ? 0 : number_bits(static_cast<std::uint64_t>(from), age_order));
  }
  /// No less than the count and the ids take, of `count` entries from one id to another.
  static std::size_t most_id_bits(std::size_t count, std::uint32_t first_id, std::uint32_t last_id);
  /// No less than that is for any choice among such entries.
  static std::size_t most_id_bits_of_any(std::size_t count, std::uint32_t first_id, std::uint32_t last_id);

 private:
  BitWriter& out_;
  std::int64_t back_;
  std::uint32_t last_id_ = 0;
};

/// What a list is read against.
struct ListBaselines {
  const Layout& layout;
  const Rows& newest;
  std::int64_t since_newest = 0;
  std::int64_t back = 0;
  std::size_t most = 0;
  /// The list as it was that many ticks ago, or null if that is not known.
  std::function<const Rows*(std::int64_t from)> find;
  /// If it is set, it reads whatever comes before the changes of a record that has no baseline.
  std::function<void(std::uint32_t id)> on_arrival;
};

/// It uses the memory of `out` again. A fault shows in `in`.
void read_list(BitReader& in, const ListBaselines& baselines, Rows& out);

}  // namespace riposte::wire
