#pragma once

#include "pack/load/findings.hpp"

namespace riposte::pack {

/// Matches headers to columns and reads each cell on its own.
Sheets read_sheets(std::span<const SourceTable> sources, Findings& findings);

/// The fault of a table that is past `max_columns` or `max_table_rows`, whichever reader finds that.
std::string too_large_a_table();

}  // namespace riposte::pack
