#include <algorithm>

#include <fmt/core.h>

#include "pack/check/checks.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

void check_keys(const Sheet& sheet, Findings& findings) {
  const std::size_t width = sheet.table->key_columns;
  if (width == 0) return;
  const auto key = [&](const Row& row) { return std::span(row.cells).first(width); };
  for (auto first = sheet.rows.begin(); first != sheet.rows.end();) {
    const auto last = std::find_if(first, sheet.rows.end(),
                                   [&](const Row& row) { return !std::ranges::equal(key(row), key(*first)); });
    const auto original = std::ranges::min_element(first, last, {}, &Row::number);
    for (; first != last; ++first) {
      if (first == original || std::ranges::any_of(key(*first), &std::string::empty)) continue;
      findings.add(*first, sheet.column_name(width - 1), fmt::format("is already given in row {}", original->number));
    }
  }
}

class ReferenceChecker {
 public:
  ReferenceChecker(const Sheets& sheets, Findings& findings)
      : sheets_(sheets), groups_(group_members(sheets)), findings_(findings) {}

  /// `column` describes the cell of `row` that is named `cell`.
  void check(const Row& row, std::string_view cell, const Column& column) {
    const std::string_view id = row.text(cell);
    const Sheet& target = sheets_[column.refers];
    if (id.empty() || target.incomplete) return;
    if (id != "@" && std::ranges::find(column.words, id) != column.words.end()) return;
    if (column.refers == "states") return check_state(row, cell);
    if (target.starting_with(id).empty()) {
      findings_.add(row, cell, fmt::format("is not in the table {}", column.refers), nearest(id, target.rows, 0));
    }
  }

  void check_sequence(const Row& row) {
    const auto [kind, id] = split_trigger(row.text("trigger"));
    const Sheet& sequences = sheets_["sequences"];
    if (kind != sim::TriggerKind::sequence || sequences.incomplete || !sequences.starting_with(id).empty()) return;
    const std::string near = nearest(id, sequences.rows, 0);
    findings_.add(row, "trigger", "names no row of the table sequences", near.empty() ? near : "sequence:" + near);
  }

 private:
  /// A table that refers to states starts with the moveset.
  void check_state(const Row& row, std::string_view cell) {
    const std::string_view id = row.text(cell);
    const std::string_view moveset = row.cells[0];
    if (moveset.empty() || sheets_["movesets"].starting_with(moveset).empty()) return;  // That is the fault to mend.
    if (id.starts_with('@')) {
      if (groups_.contains({moveset, id.substr(1)})) return;
      findings_.add(row, cell, "is not a group of any state in moveset " + in_quotes(moveset),
                    nearest_group(moveset, id.substr(1)));
    } else if (sheets_["states"].starting_with(moveset, id).empty()) {
      findings_.add(row, cell, "is not a state of moveset " + in_quotes(moveset),
                    nearest(id, sheets_["states"].starting_with(moveset), 1));
    }
  }

  std::string nearest(std::string_view id, std::span<const Row> rows, std::size_t cell) {
    if (!findings_.may_search(rows.size())) return {};
    std::vector<std::string_view> names;
    for (const Row& row : rows) {
      if (!row.cells[cell].empty()) names.emplace_back(row.cells[cell]);
    }
    return std::string(nearest_name(id, names));
  }

  std::string nearest_group(std::string_view moveset, std::string_view group) {
    if (!findings_.may_search(groups_.size())) return {};
    std::vector<std::string_view> names;
    for (const auto& [key, members] : groups_) {
      if (key.first == moveset) names.push_back(key.second);
    }
    return names.empty() ? "" : fmt::format("@{}", nearest_name(group, names));
  }

  const Sheets& sheets_;
  GroupMembers groups_;
  Findings& findings_;
};

}  // namespace

void check_references(const Sheets& sheets, Findings& findings) {
  ReferenceChecker checker(sheets, findings);
  for (const Sheet& sheet : sheets.all) {
    check_keys(sheet, findings);
    for (const Column& column : sheet.table->columns) {
      if (column.refers.empty()) continue;
      for (const Row& row : sheet.rows) checker.check(row, column.name, column);
    }
  }
  for (const Row& row : sheets["transitions"].rows) checker.check_sequence(row);
  const Sheet& settings = sheets["settings"];
  for (const Column& key : setting_keys().columns) {
    if (key.refers.empty()) continue;
    for (const Row& row : settings.starting_with(key.name)) {
      if (row.is_valid) checker.check(row, "value", key);
    }
  }
}

}  // namespace riposte::pack
