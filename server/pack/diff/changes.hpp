#pragma once

#include "pack/pack.hpp"

// Cells by name, as in `skills[slash].phy_damage`: which of them two packs differ in, and changing one.

namespace riposte::pack {

/// One cell, or with no column, a whole row that was added or removed. It points into both packs.
struct Change {
  std::string_view table;
  std::string row;  ///< Its label.
  std::string_view column;
  std::string was;
  std::string now;
  const Row* before = nullptr;
  const Row* after = nullptr;

  /// `skills[slash].phy_damage`
  std::string cell() const;
};

/// The cells that say which row it is, between slashes. Rows of a table with no key may share a label.
std::string label_of(const Row& row);

/// In the order of the tables. Columns that only clients read are left out.
std::vector<Change> changes_between(const Pack& before, const Pack& after);

/// Likewise, with those columns last.
std::vector<Change> all_changes_between(const Pack& before, const Pack& after);

/// `skills[slash].phy_damage 20 -> 24`
std::string describe(const Change& change);

/// `pack` with `value` in the cell that `cell` names. The brackets may hold only the start or the end of a label, and
/// every row that fits is changed.
Result<Pack> with_cell(const Pack& pack, std::string_view cell, const std::string& value);

}  // namespace riposte::pack
