#pragma once

#include "pack/load/rows.hpp"
#include "pack/load/source.hpp"

namespace riposte::pack {

/// Every table with every column, defaults written out, and its rows in their source's order.
std::vector<SourceTable> write_sheets(const Sheets& sheets);

}  // namespace riposte::pack
