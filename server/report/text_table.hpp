#pragma once

#include <string>
#include <vector>

namespace riposte::report {

using TextRow = std::vector<std::string>;

/// In columns, safe for a terminal, and with a blank line after. The rows are equally long, and there is one.
void add_table(std::vector<TextRow> rows, std::vector<std::string>& lines);

}  // namespace riposte::report
