#pragma once

#include <algorithm>
#include <optional>

#include "core/ensure.hpp"
#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"

// What the files of this folder share: the turning of a pack's names into indices, and of its seconds into ticks.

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
  Names hit_effects;
  Names own_tags;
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

  /// For a list that starts with a blank: the row that a cell refers to, or that blank.
  template <class Index>
  Index ordinal_of(const Row& row, std::string_view column) const {
    const std::string_view table = (*row.table)[column].refers;
    return Index{row.has(column) ? index_of<std::uint32_t>(table, row.text(column)) + 1 : 0};
  }

  Decimal setting(std::string_view key) const { return parse_decimal(pack.setting(key)).value_or(Decimal{}); }

  std::uint8_t tag_index(std::string_view name) const;
  sim::Tags tags(const Row& row, std::string_view column) const;
  /// From `requires` and `forbids`.
  sim::TagTest tag_test(const Row& row) const { return {tags(row, "requires"), tags(row, "forbids")}; }

  /// The initial state of the moveset in a cell, if it is not blank.
  std::optional<sim::StateIndex> initial_of(const Row& row, std::string_view column) const;
  /// The rows of `unit_skills`, `item_skills` or `effect_skills` for one owner, less those of slots that no state has.
  std::vector<sim::SlottedSkill> slotted_skills(std::string_view table, std::string_view owner) const;

  sim::HitStop hit_stop_of(const Row& row, std::string_view column) const {
    return {ticks(row, column), ticks(row, "ease"), row.flag("whole_match")};
  }
  /// From a row of `hitboxes` or of `projectiles`.
  sim::Blow blow_of(const Row& row) const;
};

/// Nothing for a blank cell.
template <class Value>
std::optional<Value> if_given(const Row& row, std::string_view column, Value (Row::*read)(std::string_view) const) {
  return row.has(column) ? std::optional((row.*read)(column)) : std::nullopt;
}

/// Tracks, curves, sequences and states.
void compile_movesets(const Linker& linker, sim::Definitions& out);

/// Resources, projectiles, effects, skills and items.
void compile_abilities(const Linker& linker, sim::Definitions& out);

/// Arenas, AI and modes. Unit types must have been compiled.
void compile_matches(const Linker& linker, sim::Definitions& out);

}  // namespace riposte::pack
