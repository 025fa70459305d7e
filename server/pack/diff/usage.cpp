#include "pack/diff/usage.hpp"

#include <algorithm>
#include <array>

#include "pack/formula/tokens.hpp"
#include "pack/load/cells.hpp"

namespace riposte::pack {
namespace {

/// A row of a state belongs to that state. One for any state, or for a group, belongs to the moveset.
Subject subject_of(const Row& row) {
  const Table& table = *row.table;
  const bool is_of_state = table.name == "states" || (table.owner() == "movesets" && table.find("state"));
  if (is_of_state && row.cells[1] != "*" && !row.cells[1].starts_with('@'))
    return {"states", row.cells[0] + '/' + row.cells[1]};
  return {std::string(table.owner()), row.cells.front()};
}

/// What a reference names may come into play, but need not.
bool is_only_possible(const Table& table, const Column& column) {
  constexpr auto tables =
      std::to_array<std::string_view>({"unit_skills", "item_skills", "effect_skills", "unit_items", "pickups", "waves",
                                       "ai_rules", "acts", "rule_acts", "loadout_items", "loadout_skills"});
  return column.refers == "ai" || column.refers == "units" || std::ranges::find(tables, table.name) != tables.end();
}

/// Any word of a formula may be the id of a constant, a curve or a stat. One that is none leads nowhere.
void add_formula_names(const Row& row, std::vector<Subject>& found) {
  for (std::size_t place = 0; place < row.table->columns.size(); ++place) {
    if (!is_formula(row.table->columns[place], row.cells[place])) continue;
    const auto tokens = tokens_of(row.cells[place]);
    for (const Token& token : *tokens) {
      if (token.kind != TokenKind::name) continue;
      for (const char* table : {"constants", "level_curves", "stats"}) found.emplace_back(table, token.text);
    }
  }
}

void add_references(const Row& row, Reach reach, std::vector<Subject>& found) {
  add_formula_names(row, found);
  if (row.table->name == "states" && reach == Reach::possible) found.push_back(subject_of(row));
  const TriggerText trigger = row.table->name == "transitions" ? split_trigger(row.text("trigger")) : TriggerText{};
  if (trigger.kind == sim::TriggerKind::sequence) found.emplace_back("sequences", trigger.subject);
  if (row.table->name == "transitions" && sim::names_attachment(trigger.kind))
    found.emplace_back("attachments", trigger.subject);
  for (const Column& column : std::span(row.table->columns).subspan(1)) {
    if (column.refers.empty() || column.refers == "states" || !row.has(column.name)) continue;
    if (reach == Reach::possible || !is_only_possible(*row.table, column))
      found.emplace_back(column.refers, row.text(column.name));
  }
}

void add_references(const Pack& pack, const Subject& subject, Reach reach, std::vector<Subject>& found) {
  const bool is_state = subject.first == "states";
  // An id may have a slash of its own, so each place is tried.
  for (std::size_t end = is_state ? subject.second.find('/') : subject.second.size(); end != std::string::npos;
       end = subject.second.find('/', end + 1)) {
    for (const Sheet& sheet : pack.sheets().all) {
      if (sheet.table->owner() != (is_state ? "movesets" : subject.first)) continue;
      for (const Row& row : sheet.starting_with(std::string_view(subject.second).substr(0, end))) {
        if ((reach == Reach::possible && !is_state) || subject_of(row) == subject) add_references(row, reach, found);
      }
    }
  }
}

}  // namespace

Subjects reached_from(Subjects subjects, const Pack& first, const Pack& second, Reach reach) {
  // Every hit may have these types, whatever its skill says.
  subjects.insert({{"damage_types", "physical"}, {"damage_types", "magic"}});
  std::vector<Subject> waiting(subjects.begin(), subjects.end());
  while (!waiting.empty()) {
    const Subject subject = std::move(waiting.back());
    waiting.pop_back();
    std::vector<Subject> found;
    for (const Pack* pack : {&first, &second}) add_references(*pack, subject, reach, found);
    std::ranges::copy_if(found, std::back_inserter(waiting),
                         [&](const Subject& each) { return subjects.insert(each).second; });
  }
  return subjects;
}

bool bears_on(const Change& change, const Subjects& subjects) {
  if (change.table == "settings") return !change.row.starts_with("practice_") && change.row != "camera";
  const bool is_of_the_match =
      change.table == "variables" || change.table == "timers" || change.table.starts_with("loadout");
  const bool is_for_show = change.table == "models" || change.table == "clips" || change.column == "model" ||
                           change.column == "animation" || (change.table == "items" && change.column == "bone") ||
                           (change.column == "name" && change.table != "cues");
  const auto is_used = [&](const Row* row) { return row != nullptr && subjects.contains(subject_of(*row)); };
  return !is_for_show && (is_of_the_match || is_used(change.before) || is_used(change.after));
}

}  // namespace riposte::pack
