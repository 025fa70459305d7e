#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/diff/changes.hpp"

namespace riposte::pack {
namespace {

bool fits(const std::string& label, const std::string& wanted) {
  return label == wanted || label.starts_with(wanted + '/') || label.ends_with('/' + wanted);
}

/// `rows` are those of `sheet` as `Pack::to_tables` gives them.
Result<> set_cells(const Sheet& sheet, const std::string& label, std::size_t column, const std::string& value,
                   std::vector<SourceRow>& rows) {
  std::vector<std::string> labels;
  labels.reserve(rows.size());
  for (const SourceRow& row : rows) labels.push_back(label_of({sheet.table, row.number, row.cells}));
  const bool is_exact = std::ranges::find(labels, label) != labels.end();
  std::size_t changed = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_exact ? labels[i] != label : !fits(labels[i], label)) continue;
    rows[i].cells[column] = value;
    ++changed;
  }
  if (changed > 0) return Done{};
  if (sheet.table->name == "settings") {
    rows.push_back({rows.size() + 2, {label, value}});
    return Done{};
  }
  return Error{fmt::format("{} has no row {}{}", sheet.table->name, in_quotes(label),
                           did_you_mean(label, std::vector<std::string_view>(labels.begin(), labels.end())))};
}

template <class Named>
std::vector<std::string_view> names_of(const Named& list) {
  std::vector<std::string_view> names;
  names.reserve(list.size());
  for (const auto& each : list) names.push_back(each.name);
  return names;
}

}  // namespace

Result<Pack> with_cell(const Pack& pack, std::string_view cell, const std::string& value) {
  const std::size_t opens = cell.find('[');
  const std::size_t closes = cell.rfind("].");
  if (opens == std::string_view::npos || closes == std::string_view::npos || closes < opens)
    return Error{in_quotes(cell) + " is not a cell such as skills[slash].phy_damage"};
  const std::string_view name = cell.substr(0, opens);
  const Table* table = find_table(name);
  if (table == nullptr)
    return Error{fmt::format("there is no table {}{}", in_quotes(name), did_you_mean(name, names_of(all_tables())))};
  table = pack[name].table;
  const std::string_view column_name = cell.substr(closes + 2);
  const std::optional<std::size_t> column = table->find(column_name);
  if (!column)
    return Error{fmt::format("{} has no column {}{}", name, in_quotes(column_name),
                             did_you_mean(column_name, names_of(table->columns)))};

  Source source = pack.to_source();
  for (SourceTable& each : source.tables) {
    each.file = "the changed pack";
    // Trying a knockback of 0 leaves its time with no use, which is no fault.
    each.is_stored = true;
  }
  std::vector<SourceRow>& rows = std::ranges::find(source.tables, name, &SourceTable::name)->rows;
  const std::string label(cell.substr(opens + 1, closes - opens - 1));
  if (const Result<> set = set_cells(pack[name], label, *column, value, rows); !set) return set.error();
  auto changed = Pack::from(std::move(source));
  if (!changed) return Error{describe(changed.error().front())};
  return *std::move(changed);
}

}  // namespace riposte::pack
