#pragma once

#include <algorithm>
#include <optional>

#include "core/ensure.hpp"
#include "pack/pack.hpp"
#include "sim/definitions.hpp"

// What compile*.cpp share: the turning of a pack's names into indices, and of its seconds into ticks.

namespace riposte::pack {

/// Different names, sorted. A name's place among them is its index.
class Names {
 public:
  explicit Names(std::vector<std::string> names);

  const std::vector<std::string>& all() const { return names_; }
  bool has(std::string_view name) const { return std::ranges::binary_search(names_, name); }
  template <class Index = std::uint32_t>
  Index index(std::string_view name) const {
    return static_cast<Index>(std::ranges::lower_bound(names_, name) - names_.begin());
  }
  /// 0 for a blank.
  std::uint32_t bit(std::string_view name) const { return name.empty() ? 0 : 1U << index(name); }
  /// 0 for a blank, and otherwise one more than its index.
  std::uint32_t ordinal(std::string_view name) const { return name.empty() ? 0 : index(name) + 1; }

 private:
  std::vector<std::string> names_;
};

Names names_in(std::span<const Row> rows, std::string_view column);

struct Linker {
  Linker(const Pack& source, int rate);

  const Pack& pack;
  int tick_rate;
  Names buttons;
  Names slots;
  Names cues;
  Names switches;
  Names effects;
  Names tracks;
  Names curves;
  Names ais;

  Ticks ticks(const Row& row, std::string_view column) const { return sim::to_ticks(row.decimal(column), tick_rate); }
  /// From degrees a second.
  Angle turn_per_tick(const Row& row) const { return Angle::from(row.decimal("turn")) / tick_rate; }
  sim::AiIndex ai(std::string_view id) const { return sim::AiIndex{ais.ordinal(id)}; }

  const Row& row_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    const auto rows = pack[table].starting_with(first, second);
    ensure(rows.size() == 1, "a checked reference finds its row");
    return rows.front();
  }

  template <class Index>
  Index index_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    return static_cast<Index>(&row_of(table, first, second) - pack[table].rows.data());
  }
};

/// Nothing for a blank cell.
template <class Value>
std::optional<Value> if_given(const Row& row, std::string_view column, Value (Row::*read)(std::string_view) const) {
  return row.has(column) ? std::optional((row.*read)(column)) : std::nullopt;
}

/// Tracks, curves, sequences and states.
void compile_movesets(const Linker& linker, sim::Definitions& out);

/// Arenas, AI and modes. Unit types must have been compiled.
void compile_matches(const Linker& linker, sim::Definitions& out);

}  // namespace riposte::pack
