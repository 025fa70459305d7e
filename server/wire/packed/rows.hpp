#pragma once

#include <optional>

#include "core/ids.hpp"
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
  std::optional<std::size_t> place_of(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    if (found == ids_.end() || *found != id) return std::nullopt;
    return static_cast<std::size_t>(found - ids_.begin());
  }

  /// Starts a row, whose values are then to be added to what this returns. Ids must rise.
  Values& add(std::uint32_t id) {
    ids_.push_back(id);
    starts_.push_back(values_.size());
    return values_;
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

/// Adds the new row to `out`, which `from` must not be part of. After a fault, that is `from`'s or a part of it.
void read_changes(BitReader& in, const Layout& layout, Row from, std::int64_t elapsed, Values& out);

}  // namespace riposte::wire
