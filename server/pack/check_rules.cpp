#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "pack/cells.hpp"
#include "pack/checks.hpp"
#include "pack/readings.hpp"

namespace riposte::pack {
namespace {

void check_windows(const Sheet& sheet, Findings& findings) {
  if (!sheet.table->find("closes")) return;
  for (const Row& row : sheet.rows) {
    // A refused cell is left blank, which means 0 for `opens` and 1 for `closes`: neither can cause this.
    if (row.decimal("closes") < row.decimal("opens")) {
      findings.add(sheet, row, "closes", fmt::format("is before opens, which is {}", row.text("opens")));
    }
  }
}

void check_bodies(const Sheet& units, Findings& findings) {
  for (const Row& unit : units.rows) {
    if (unit.sound && unit.decimal("height").raw < 2 * unit.decimal("radius").raw) {
      findings.add(units, unit, "height",
                   fmt::format("is less than twice the radius, which is {}", unit.text("radius")));
    }
  }
}

void check_tracks(const Sheet& keys, Findings& findings) {
  for_each_run(keys, [&](std::span<const Row> track) {
    if (!std::ranges::all_of(track, &Row::sound)) return;
    const std::vector<const Row*> rows = by_time(track);
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const Angle turn = sim::Arc(track_key_of(*rows[i - 1]), track_key_of(*rows[i])).turn();
      if (turn <= max_turn_between_keys) continue;
      findings.add(keys, *rows[i], "time",
                   fmt::format("is a key {} degrees from the one before it in track {} (row {}), and the most is {}; "
                               "add a key between them",
                               to_string(turn.to_decimal()), in_quotes(rows[i]->text("track")), rows[i - 1]->number,
                               to_string(max_turn_between_keys.to_decimal())));
    }
  });
}

void check_state(const Sheets& sheets, const Row& state, Findings& findings) {
  const auto check_count = [&](std::string_view table, std::size_t count) {
    if (count <= max_rows_per_state) return;
    findings.add(sheets["states"], state, "id",
                 fmt::format("has {} rows of {}, and the most is {}", count, table, max_rows_per_state));
  };
  const auto rows_of = [&](const Sheet& sheet) { return sheet.starting_with(state.text("moveset"), state.text("id")); };

  std::size_t transitions = 0;
  for (const ScopedRows& reaching : transitions_reaching(sheets, state)) transitions += reaching.rows.size();
  check_count("transitions", transitions);
  for (const Sheet& sheet : sheets.all) {
    if (sheet.table->find("state") && sheet.table->name != "transitions") {
      check_count(sheet.table->name, rows_of(sheet).size());
    }
  }
  if (const auto hitboxes = rows_of(sheets["hitboxes"]); !hitboxes.empty() && state.text("slot").empty()) {
    findings.add(sheets["hitboxes"], hitboxes.front(), "state",
                 fmt::format("has a hitbox, so it needs a slot in row {} of states", state.number));
  }
}

void check_buttons(const Sheet& transitions, Findings& findings) {
  std::vector<const Row*> rows;
  rows.reserve(transitions.rows.size());
  for (const Row& row : transitions.rows) rows.push_back(&row);
  std::ranges::sort(rows, {}, &Row::number);
  std::set<std::string_view> buttons;
  for (const Row* row : rows) {
    const std::string_view button = split_trigger(row->text("trigger")).button;
    if (!button.empty() && buttons.insert(button).second && buttons.size() > sim::max_buttons) {
      findings.add(transitions, *row, "trigger",
                   fmt::format("names one button too many: a pack can have {} buttons", sim::max_buttons));
    }
  }
}

void check_skill_counts(const Sheet& unit_skills, Findings& findings) {
  for_each_run(unit_skills, [&](std::span<const Row> slots) {
    if (slots.size() <= sim::max_unit_skills) return;
    findings.add(unit_skills, slots.back(), "unit",
                 fmt::format("fills {} slots, and the most is {}", slots.size(), sim::max_unit_skills));
  });
}

}  // namespace

void check_rules(const Sheets& sheets, Findings& findings) {
  for (const Sheet& sheet : sheets.all) check_windows(sheet, findings);
  check_bodies(sheets["units"], findings);
  check_tracks(sheets["track_keys"], findings);
  for (const Row& state : sheets["states"].rows) {
    if (state.sound) check_state(sheets, state, findings);
  }
  check_buttons(sheets["transitions"], findings);
  check_skill_counts(sheets["unit_skills"], findings);
}

}  // namespace riposte::pack
