#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace riposte::test {

using Parts = std::map<std::string, std::string>;

/// The least that makes a workbook. Each sheet is a name, and the XML inside its `worksheet`. Styles 1 to 5 are: a
/// percentage, a built-in date, a date of its own, a number with a quoted unit, and elapsed time.
Parts workbook_parts(const std::vector<std::pair<std::string, std::string>>& sheets, const std::string& strings = "");

/// A `sheetData`. A cell that starts with `<` is XML, and any other is inline text.
std::string sheet_data(const std::vector<std::vector<std::string>>& rows);

void write_zip(const std::filesystem::path& file, const Parts& parts);
Parts read_zip(const std::filesystem::path& file);

}  // namespace riposte::test
