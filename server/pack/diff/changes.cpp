#include "pack/diff/changes.hpp"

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

/// Those that the table has in every pack.
std::span<const Column> shared_columns(const Table& table) {
  return std::span(table.columns).first(table.columns.size() - table.stat_columns);
}

std::span<const std::string> own_cells(const Row& row) {
  return std::span(row.cells).first(shared_columns(*row.table).size());
}

std::size_t cells_differing(const Row& first, const Row& second) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < own_cells(first).size(); ++i) count += first.cells[i] != second.cells[i] ? 1U : 0U;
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
  for (const Column& column : shared_columns(*before.table)) {
    const std::string_view was = before.written(column.name);
    const std::string_view now = after.written(column.name);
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

/// Blank if the sheet has no such column.
std::string extra_cell(const Sheet& sheet, const Row& row, std::string_view column) {
  for (std::size_t place = own_cells(row).size(); place < sheet.width(); ++place) {
    if (sheet.column_name(place) == column) return row.cells[place];
  }
  return {};
}

/// In the columns for clients, or else in those for stats. Rows pair up if their own cells are the same, or as
/// `changes` has paired them.
void add_extra_changes(const Sheet& before, const Sheet& after, bool for_clients, std::vector<Change>& changes) {
  std::set<std::string_view> columns;
  for (const Sheet* sheet : {&before, &after}) {
    for (std::size_t place = shared_columns(*sheet->table).size(); place < sheet->width(); ++place) {
      if ((place >= sheet->table->columns.size()) == for_clients) columns.insert(sheet->column_name(place));
    }
  }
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
      const std::string was = extra_cell(before, *old_row, column);
      const std::string now = extra_cell(after, *new_row, column);
      if (was != now) changes.push_back({before.table->name, label_of(*old_row), column, was, now, old_row, new_row});
    }
  }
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
    add_extra_changes(before[table.name], after[table.name], false, changes);
  }
  return changes;
}

std::vector<Change> all_changes_between(const Pack& before, const Pack& after) {
  std::vector<Change> changes = changes_between(before, after);
  for (const Table& table : all_tables()) add_extra_changes(before[table.name], after[table.name], true, changes);
  return changes;
}

std::string describe(const Change& change) {
  if (change.column.empty()) return change.cell() + (change.after == nullptr ? " removed" : " added");
  const auto shown = [](const std::string& value) { return value.empty() ? "blank" : value; };
  return fmt::format("{} {} -> {}", change.cell(), shown(change.was), shown(change.now));
}

}  // namespace riposte::pack
