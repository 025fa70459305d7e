#include "pack/changes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"

namespace riposte::pack {
namespace {

/// Rows that one is compared with in the search for its changed self. It keeps a rewritten table quick.
constexpr std::size_t most_candidates = 256;

using Rows = std::vector<const Row*>;

std::span<const std::string> own_cells(const Row& row) { return std::span(row.cells).first(row.table->columns.size()); }

std::size_t cells_differing(const Row& first, const Row& second) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < first.table->columns.size(); ++i) count += first.cells[i] != second.cells[i] ? 1U : 0U;
  return count;
}

bool sorts_before(const Row* first, const Row* second) {
  return std::ranges::lexicographical_compare(own_cells(*first), own_cells(*second));
}

/// In the sheet's order, which is also that of their own cells.
Rows rows_of(const Sheet& sheet) {
  Rows rows;
  rows.reserve(sheet.rows.size());
  for (const Row& row : sheet.rows) rows.push_back(&row);
  return rows;
}

/// Those of `sheet` that `other` does not have.
Rows rows_only_in(const Sheet& sheet, const Sheet& other) {
  Rows only;
  std::ranges::set_difference(rows_of(sheet), rows_of(other), std::back_inserter(only), sorts_before);
  return only;
}

void add_cells(const Row& before, const Row& after, std::vector<Change>& changes) {
  for (const Column& column : before.table->columns) {
    const std::string_view was = before.text(column.name);
    const std::string_view now = after.text(column.name);
    if (was != now)
      changes.push_back(
          {before.table->name, label_of(before), column.name, std::string(was), std::string(now), &before, &after});
  }
}

/// Pairs each of `gone` with the most alike of `come` that has the same `kin`, if they differ in at most `most` cells.
template <class Kin>
void pair_up(Rows& gone, Rows& come, Kin kin, std::size_t most, std::vector<Change>& changes) {
  std::map<std::string, Rows> families;
  for (const Row* row : come) families[kin(*row)].push_back(row);
  Rows unpaired;
  for (const Row* row : gone) {
    Rows& family = families[kin(*row)];
    const auto last = family.begin() + static_cast<std::ptrdiff_t>(std::min(family.size(), most_candidates));
    const auto best = std::ranges::min_element(family.begin(), last, {},
                                               [&](const Row* other) { return cells_differing(*row, *other); });
    if (best == last || cells_differing(*row, **best) > most) {
      unpaired.push_back(row);
    } else {
      add_cells(*row, **best, changes);
      family.erase(best);
    }
  }
  gone = std::move(unpaired);
  come.clear();
  for (const auto& family : families) come.insert(come.end(), family.second.begin(), family.second.end());
}

void add_changes(const Sheet& before, const Sheet& after, std::vector<Change>& changes) {
  Rows gone = rows_only_in(before, after);
  Rows come = rows_only_in(after, before);
  const Table& table = *before.table;
  pair_up(gone, come, label_of, table.columns.size(), changes);
  // What changed may be part of the label, such as a key's time.
  if (table.key_columns != 1)
    pair_up(
        gone, come, [](const Row& row) { return row.cells.front(); }, 1, changes);
  for (const Row* row : gone) changes.push_back({.table = table.name, .row = label_of(*row), .before = row});
  for (const Row* row : come) changes.push_back({.table = table.name, .row = label_of(*row), .after = row});
}

std::string client_cell(const Sheet& sheet, const Row& row, std::string_view column) {
  const auto found = std::ranges::find(sheet.client_columns, column);
  if (found == sheet.client_columns.end()) return {};
  return row.cells.at(sheet.table->columns.size() + static_cast<std::size_t>(found - sheet.client_columns.begin()));
}

/// Rows pair up if their own cells are the same, or as `changes` has paired them.
void add_client_changes(const Sheet& before, const Sheet& after, std::vector<Change>& changes) {
  std::set<std::string_view> columns(before.client_columns.begin(), before.client_columns.end());
  columns.insert(after.client_columns.begin(), after.client_columns.end());
  if (columns.empty()) return;
  Rows kept;
  Rows same;
  std::ranges::set_intersection(rows_of(before), rows_of(after), std::back_inserter(kept), sorts_before);
  std::ranges::set_intersection(rows_of(after), rows_of(before), std::back_inserter(same), sorts_before);
  std::map<const Row*, const Row*> pairs;
  for (std::size_t i = 0; i < kept.size(); ++i) pairs.emplace(kept[i], same[i]);
  for (const Change& change : changes) {
    if (change.table == before.table->name && change.before != nullptr && change.after != nullptr)
      pairs.emplace(change.before, change.after);
  }
  for (const auto& [old_row, new_row] : pairs) {
    for (const std::string_view column : columns) {
      const std::string was = client_cell(before, *old_row, column);
      const std::string now = client_cell(after, *new_row, column);
      if (was != now) changes.push_back({before.table->name, label_of(*old_row), column, was, now, old_row, new_row});
    }
  }
}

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

std::string Change::cell() const { return fmt::format("{}[{}]{}{}", table, row, column.empty() ? "" : ".", column); }

std::string label_of(const Row& row) {
  const Table& table = *row.table;
  std::string label = row.cells.front();
  for (std::size_t i = 1; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    if (table.key_columns > 0 ? i >= table.key_columns : !column.required || is_numeric(column.type)) break;
    label.append("/").append(row.text(column.name));
  }
  return label;
}

std::vector<Change> changes_between(const Pack& before, const Pack& after) {
  std::vector<Change> changes;
  for (const Column& key : setting_keys().columns) {
    const std::string_view was = before.setting(key.name);
    const std::string_view now = after.setting(key.name);
    if (was != now) changes.push_back({"settings", std::string(key.name), "value", std::string(was), std::string(now)});
  }
  for (const Table& table : all_tables()) {
    if (table.name != "settings") add_changes(before[table.name], after[table.name], changes);
  }
  return changes;
}

std::vector<Change> all_changes_between(const Pack& before, const Pack& after) {
  std::vector<Change> changes = changes_between(before, after);
  for (const Table& table : all_tables()) add_client_changes(before[table.name], after[table.name], changes);
  return changes;
}

std::string describe(const Change& change) {
  if (change.column.empty()) return change.cell() + (change.after == nullptr ? " removed" : " added");
  const auto shown = [](const std::string& value) { return value.empty() ? "blank" : value; };
  return fmt::format("{} {} -> {}", change.cell(), shown(change.was), shown(change.now));
}

Result<Pack> with_cell(const Pack& pack, std::string_view cell, const std::string& value) {
  const std::size_t opens = cell.find('[');
  const std::size_t closes = cell.rfind("].");
  if (opens == std::string_view::npos || closes == std::string_view::npos || closes < opens)
    return Error{in_quotes(cell) + " is not a cell such as skills[slash].phy_damage"};
  const std::string_view name = cell.substr(0, opens);
  const Table* table = find_table(name);
  if (table == nullptr)
    return Error{fmt::format("there is no table {}{}", in_quotes(name), did_you_mean(name, names_of(all_tables())))};
  const std::string_view column_name = cell.substr(closes + 2);
  const std::optional<std::size_t> column = table->find(column_name);
  if (!column)
    return Error{fmt::format("{} has no column {}{}", name, in_quotes(column_name),
                             did_you_mean(column_name, names_of(table->columns)))};

  Source source{pack.to_tables()};
  for (SourceTable& each : source.tables) each.file = "the changed pack";
  std::vector<SourceRow>& rows = std::ranges::find(source.tables, name, &SourceTable::name)->rows;
  const std::string label(cell.substr(opens + 1, closes - opens - 1));
  if (const Result<> set = set_cells(pack[name], label, *column, value, rows); !set) return set.error();
  auto changed = Pack::from(std::move(source));
  if (!changed) return Error{describe(changed.error().front())};
  return *std::move(changed);
}

}  // namespace riposte::pack
