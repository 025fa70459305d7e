#pragma once

#include <algorithm>
#include <map>

#include "pack/compile/records.hpp"
#include "pack/formula/vocabulary.hpp"
#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"

// The turning of a pack's names into indices.

namespace riposte::pack {

struct Linker {
  Linker(const Pack& source, int rate);

  const Pack& pack;
  int tick_rate;
  Names buttons;
  Names slots;
  Names cues;
  Names switches;
  Names hit_effects;
  Vocabulary vocabulary;
  Names tracks;
  Names curves;
  Names ais;
  Names cooldown_groups;
  Names equip_slots;
  Ticks longest_buffer = 0;                                     ///< Of the setting, and of all transitions.
  Row settings;                                                 ///< With a cell for each key.
  mutable IndexedBy<sim::FormulaIndex, sim::Formula> formulas;  ///< Of the cells that have been read so far.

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

  sim::Tag tag_index(std::string_view name) const;

  /// None if the cell holds a number. A row with no origin is one of Riposte's own.
  sim::FormulaIndex formula_in(const Cell& cell) const;
  /// The rows of `unit_skills`, `item_skills` or `effect_skills` for one owner, less those of slots that no state has.
  std::vector<sim::SlottedSkill> slotted_skills(std::string_view table, std::string_view owner) const;

 private:
  mutable std::map<std::pair<const Row*, const Column*>, sim::FormulaIndex> compiled_;
};

// These add what no one cell gives: the rows that belong to a record, and what is worked out from several members.

/// Tracks, curves, sequences and states.
void compile_movesets(const Linker& linker, sim::Definitions& out);

/// Resources, projectiles, effects, skills and items.
void compile_abilities(const Linker& linker, sim::Definitions& out);

/// Attachments, and the units' parts and hurtboxes. Unit types and tracks must have been compiled.
void compile_bodies(const Linker& linker, sim::Definitions& out);

/// Arenas and AI.
void compile_matches(const Linker& linker, sim::Definitions& out);

/// Modes and their rules, timers and loadouts. Unit types must have been compiled.
void compile_modes(const Linker& linker, sim::Definitions& out);

/// Stats, damage types, variables and level curves; and the formulas of all else, which must have been compiled.
void compile_formulas(const Linker& linker, sim::Definitions& out);

}  // namespace riposte::pack
