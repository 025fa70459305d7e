#include "pack/load/source.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace riposte::pack {

std::string describe(const Problem& problem) {
  std::string line = printable(problem.file);
  const auto add = [&](const std::string& part) { line += line.empty() ? part : ", " + part; };
  if (!problem.table.empty()) add("table " + printable(problem.table));
  if (problem.row != 0) add(fmt::format("row {}", problem.row));
  if (!problem.column.empty()) add("column " + printable(problem.column));
  line += ": ";
  if (!problem.value.empty()) line += in_quotes(problem.value) + ' ';
  line += printable(problem.message);
  if (!problem.suggestion.empty()) line += fmt::format("; did you mean {}?", in_quotes(problem.suggestion));
  return line;
}

}  // namespace riposte::pack
