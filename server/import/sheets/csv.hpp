#pragma once

#include <span>
#include <string>
#include <string_view>

#include "import/sheets/grid.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// `text` is UTF-8. Its separator is the one that its `sep=` line gives, or else that which shows a header.
Grid read_csv(std::string_view text, const std::string& file, const std::string& table);

/// The text of each row, blank ones too, with its line end: so row 1 is at 1. At 0 is the `sep=` line, or nothing.
std::vector<std::string_view> csv_records(std::string_view text);

/// With no line end. Text that a spreadsheet would run as a formula gets a leading apostrophe, which `read_csv` takes
/// off again.
std::string csv_line(std::span<const std::string> cells, char separator);

std::string write_csv(const pack::SourceTable& table);

}  // namespace riposte::import
