#pragma once

#include "import/workbook.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// As `replace_rows` does, in sheets that are added if need be. Nothing is saved yet.
Result<> edit_workbook(Workbook& book, const std::vector<const pack::SourceTable*>& tables);

}  // namespace riposte::import
