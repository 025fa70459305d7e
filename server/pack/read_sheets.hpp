#pragma once

#include "pack/findings.hpp"

namespace riposte::pack {

/// Matches headers to columns and reads each cell on its own.
Sheets read_sheets(std::span<const SourceTable> sources, Findings& findings);

}  // namespace riposte::pack
