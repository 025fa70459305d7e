#pragma once

#include <string>
#include <string_view>

#include "pack/source.hpp"

namespace riposte::import {

/// Adds the table in `text` to `source`, or the reason why it cannot be read. Rows are numbered as a spreadsheet
/// shows them.
void read_csv(std::string_view text, const std::string& file, const std::string& table, pack::Source& source);

/// Text that a spreadsheet would run as a formula gets a leading apostrophe, which `read_csv` takes off again.
std::string write_csv(const pack::SourceTable& table);

}  // namespace riposte::import
