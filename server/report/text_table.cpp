#include "report/text_table.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace riposte::report {

void add_table(std::vector<TextRow> rows, std::vector<std::string>& lines) {
  std::vector<std::size_t> widths(rows.front().size());
  for (TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = printable(row[i]);
      // fmt pads by the columns that text takes, so this gives its width.
      const std::size_t room = 2 * row[i].size();
      widths[i] = std::max(widths[i], room - (fmt::formatted_size("{:<{}}", row[i], room) - row[i].size()));
    }
  }
  for (const TextRow& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += widths[i] == 0 ? "" : fmt::format("{:<{}}", row[i], widths[i] + 2);
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  lines.emplace_back();
}

}  // namespace riposte::report
