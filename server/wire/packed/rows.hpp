#pragma once

#include <optional>

#include "core/ids.hpp"
#include "core/prefetch.hpp"
#include "wire/packed/field_table.hpp"

// Flat records, and the changes from one to another. Nothing here knows any field by name.

namespace riposte::wire {

/// Units or things, by id, in one block of memory.
class Rows {
 public:
  std::size_t size() const { return ids_.size(); }
  std::uint32_t id(std::size_t place) const { return ids_[place]; }
  Row operator[](std::size_t place) const {
    const std::size_t end = place + 1 < size() ? starts_[place + 1] : values_.size();
    return Row(values_).subspan(starts_[place], end - starts_[place]);
  }
  /// It is quicker if the row is at the place `likely`.
  std::optional<std::size_t> place_of(std::uint32_t id, std::size_t likely = 0) const {
    if (likely < size() && ids_[likely] == id) return likely;
    const auto found = std::ranges::lower_bound(ids_, id);
    if (found == ids_.end() || *found != id) return std::nullopt;
    return static_cast<std::size_t>(found - ids_.begin());
  }

  bool has_same_ids(const Rows& other) const { return ids_ == other.ids_; }

  /// Starts a row, whose values are then to be added to what this returns. Ids must rise.
  Values& add(std::uint32_t id) {
    ids_.push_back(id);
    starts_.push_back(values_.size());
    return values_;
  }
  /// Unlike assignment, it makes room to grow.
  void copy(const Rows& other) {
    clear();
    ids_.insert(ids_.end(), other.ids_.begin(), other.ids_.end());
    starts_.insert(starts_.end(), other.starts_.begin(), other.starts_.end());
    if (values_.capacity() < other.values_.size()) values_.reserve(other.values_.size() + other.values_.size() / 8);
    values_ = other.values_;
  }
  /// Asks for its memory, if that is little enough to be still in the cache when it is needed.
  void prefetch() const {
    constexpr std::size_t most_values = 2048;
    riposte::prefetch(ids_.data());
    riposte::prefetch(starts_.data());
    if (values_.size() <= most_values) riposte::prefetch(values_.data(), values_.size() * sizeof(values_.front()));
  }
  /// It keeps its memory.
  void clear() {
    ids_.clear();
    starts_.clear();
    values_.clear();
  }

 private:
  std::vector<std::uint32_t> ids_;
  std::vector<std::size_t> starts_;
  Values values_;
};

/// A `VisibleWorld`, flat.
struct FlatWorld {
  Tick tick{};
  Rows units;
  Rows things;
  Values scoreboard;

  void copy(const FlatWorld& other) {
    tick = other.tick;
    units.copy(other.units);
    things.copy(other.things);
    scoreboard = other.scoreboard;
  }
  void prefetch() const {
    units.prefetch();
    things.prefetch();
    riposte::prefetch(scoreboard.data());
  }
  /// It keeps its memory.
  void clear() {
    tick = {};
    units.clear();
    things.clear();
    scoreboard.clear();
  }
};

/// Adds `row` to `out`, with its clocks `elapsed` ticks on.
void append_advanced(const Layout& layout, Row row, std::int64_t elapsed, Values& out);

/// The mask of the groups in which `to` is not `from` advanced by `elapsed` ticks.
std::uint32_t changed_groups(const Layout& layout, Row from, std::int64_t elapsed, Row to);

void write_changes(BitWriter& out, const Layout& layout, Row from, std::int64_t elapsed, Row to);
/// Likewise, for a caller that has the `mask` of changed groups already.
void write_changes(BitWriter& out, const Layout& layout, Row from, std::int64_t elapsed, Row to, std::uint32_t mask);

/// Adds the new row to `out`, which `from` must not be part of. After a fault, that is `from`'s or a part of it.
void read_changes(BitReader& in, const Layout& layout, Row from, std::int64_t elapsed, Values& out);

}  // namespace riposte::wire
