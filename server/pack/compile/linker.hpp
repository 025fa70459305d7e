#pragma once

#include <algorithm>
#include <map>

#include "pack/compile/records.hpp"
#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"

// The turning of a pack's names into indices.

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
  Names cooldown_groups;
  Names equip_slots;
  /// By each id and `@group`, whatever the moveset. It is empty if the pack has no AI rule to ask.
  std::map<std::string, std::vector<sim::StateIndex>, std::less<>> states_by_name;
  Row settings;  ///< With a cell for each key.

  const Row& row_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    const auto rows = pack[table].starting_with(first, second);
    ensure(rows.size() == 1, "a checked reference finds its row");
    return rows.front();
  }

  template <class Index>
  Index index_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    return static_cast<Index>(&row_of(table, first, second) - pack[table].rows.data());
  }

  /// The rows of `table` that belong to `owner`.
  template <class Record>
  std::vector<Record> records_of(std::string_view table, std::string_view owner) const {
    return read_records<Record>(pack[table].starting_with(owner), {this});
  }

  std::uint8_t tag_index(std::string_view name) const;
  /// The rows of `unit_skills`, `item_skills` or `effect_skills` for one owner, less those of slots that no state has.
  std::vector<sim::SlottedSkill> slotted_skills(std::string_view table, std::string_view owner) const;
};

// These add what no one cell gives: the rows that belong to a record, and what is worked out from several members.

/// Tracks, curves, sequences and states.
void compile_movesets(const Linker& linker, sim::Definitions& out);

/// Resources, projectiles, effects, skills and items.
void compile_abilities(const Linker& linker, sim::Definitions& out);

/// Arenas, AI and modes. Unit types must have been compiled.
void compile_matches(const Linker& linker, sim::Definitions& out);

}  // namespace riposte::pack
