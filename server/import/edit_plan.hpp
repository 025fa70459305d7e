#pragma once

#include <map>

#include "core/result.hpp"
#include "import/grid.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// How a sheet is to change.
struct EditPlan {
  /// Whole rows by number, as they are to be; notes beside the table are kept. Those past the last are new.
  std::map<std::size_t, std::vector<GridCell>> rows;
  char decimal_mark = '.';
};

/// The new rows take the places of those that they replace, and any more go at the end.
Result<EditPlan> plan_edit(const Grid& grid, const pack::SourceTable& table);

}  // namespace riposte::import
