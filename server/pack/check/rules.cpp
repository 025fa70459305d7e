#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "pack/check/checks.hpp"
#include "pack/compile/records.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

/// A refused cell is left blank, which means the least for the first of each pair and the most for the second.
/// So it cannot cause this.
void check_pair(const Sheet& sheet, std::string_view first, std::string_view second, std::string_view fault,
                Findings& findings) {
  for (const Row& row : sheet.rows) {
    if (!row.has(second) || row.varies(second) || row.decimal(second) >= row.decimal(first)) continue;
    findings.add(row, second, fmt::format("{} {}, which is {}", fault, first, row.text(first)));
  }
}

void check_curves(const Sheet& keys, Findings& findings) {
  for (const Row& key : keys.rows) {
    if (key.is_valid && key.decimal("time").is_whole() && key.decimal("value") != key.decimal("time")) {
      findings.add(key, "value",
                   fmt::format("must be {0} at time {0}, so that the motion's total stays exact", key.text("time")));
    }
  }
}

void check_sizes(const Sheet& units, Findings& findings) {
  for (const Row& unit : units.rows) {
    if (unit.is_valid && unit.decimal("height").raw < 2 * unit.decimal("radius").raw) {
      findings.add(unit, "height", fmt::format("is less than twice the radius, which is {}", unit.text("radius")));
    }
    if (unit.is_valid && unit.has("length") && unit.decimal("length").raw < 2 * unit.decimal("radius").raw) {
      findings.add(unit, "length", fmt::format("is less than twice the radius, which is {}", unit.text("radius")));
    }
  }
}

void check_tracks(const Sheet& keys, Findings& findings) {
  for_each_run(keys, [&](std::span<const Row> track) {
    if (!std::ranges::all_of(track, &Row::is_valid)) return;
    const std::vector<const Row*> rows = sorted_rows(track);
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const Angle turn =
          sim::Arc(read_record<sim::TrackKey>(*rows[i - 1]), read_record<sim::TrackKey>(*rows[i])).turn();
      if (turn <= max_turn_between_keys) continue;
      findings.add(*rows[i], "time",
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
    findings.add(state, "id", fmt::format("has {} rows of {}, and the most is {}", count, table, max_rows_per_state));
  };
  const auto rows_of = [&](const Sheet& sheet) { return sheet.starting_with(state.text("moveset"), state.text("id")); };

  std::size_t transitions = 0;
  for (const ScopedRows& reaching : transitions_reaching(sheets, state)) transitions += reaching.rows.size();
  check_count("transitions", transitions);
  for (const Sheet& sheet : sheets.all) {
    if (sheet.table->owner() == "movesets" && sheet.table->find("state") && sheet.table->name != "transitions") {
      check_count(sheet.table->name, rows_of(sheet).size());
    }
  }
  if (state.whole("repeats") > 0 && state.decimal("repeat_from") == state.decimal("repeat_to")) {
    findings.add(state, "repeat_to", "leaves nothing to repeat");
  }
  if (const auto hitboxes = rows_of(sheets["hitboxes"]); !hitboxes.empty() && state.text("slot").empty()) {
    findings.add(hitboxes.front(), "state",
                 fmt::format("has a hitbox, so it needs a slot in row {} of states", state.number));
  }
}

/// Reports each use that brings the different names past `most`, in the order that a designer reads them.
void check_variety(std::vector<NameUse> uses, std::string_view noun, std::size_t most, Findings& findings) {
  std::ranges::stable_sort(uses, {}, [](const NameUse& use) {
    return std::tuple{use.row->table, use.row->origin->order, use.row->number};
  });
  std::set<std::string_view> names;
  for (const NameUse& use : uses) {
    if (!names.insert(use.name).second || names.size() <= most) continue;
    findings.add(*use.row, use.column, fmt::format("names one {} too many: a pack can have {}", noun, most));
  }
}

void check_varieties(const Sheets& sheets, Findings& findings) {
  check_variety(button_uses(sheets), "button", sim::max_buttons, findings);
  check_variety(tag_grants(sheets), "tag", sim::max_tags - sim::built_in_tags.size(), findings);
  const auto uses_in = [&](std::string_view table, std::string_view column, auto counts) {
    std::vector<NameUse> uses;
    for (const Row& row : sheets[table].rows) {
      if (counts(row)) uses.push_back({&row, column, row.text(column)});
    }
    return uses;
  };
  check_variety(uses_in("cues", "name", [](const Row& cue) { return cue.text("switch") != "none"; }), "switch",
                sim::max_switches, findings);
  check_variety(uses_in("sequences", "id", [](const Row& row) { return row.is_valid; }), "sequence", sim::max_sequences,
                findings);
  const auto all = [](const Row& row) { return !row.cells.front().empty(); };
  check_variety(uses_in("stats", "id", all), "stat", sim::max_stats, findings);
  check_variety(uses_in("variables", "id", all), "variable", sim::max_variables, findings);
  check_variety(uses_in("timers", "id", all), "timer", sim::max_timers, findings);
  check_variety(uses_in("attachments", "id", all), "attachment", sim::max_attachments, findings);
  check_variety(uses_in("zones", "zone", all), "zone", sim::max_zones, findings);
}

/// The rows that share a first cell belong to one owner.
void check_count(const Sheet& sheet, std::string_view verb, std::string_view noun, std::size_t most,
                 Findings& findings) {
  for_each_run(sheet, [&](std::span<const Row> rows) {
    if (rows.size() <= most) return;
    findings.add(rows.back(), sheet.column_name(0),
                 fmt::format("{} {} {}, and the most is {}", verb, rows.size(), noun, most));
  });
}

}  // namespace

void check_rules(const Sheets& sheets, Findings& findings) {
  for (const Sheet& sheet : sheets.all) {
    for (const Column& column : sheet.table->columns) {
      if (!column.floor.column.empty())
        check_pair(sheet, column.floor.column, column.name, column.floor.fault, findings);
    }
  }
  // The released SQL schema has no such check, so it is not in the column's description.
  check_pair(sheets["projectiles"], "falloff_start", "falloff_end", "is less than", findings);
  check_curves(sheets["curve_keys"], findings);
  check_sizes(sheets["units"], findings);
  check_tracks(sheets["track_keys"], findings);
  for (const Row& state : sheets["states"].rows) {
    if (state.is_valid) check_state(sheets, state, findings);
  }
  check_varieties(sheets, findings);
  for (const char* table : {"unit_skills", "item_skills", "effect_skills", "loadout_skills"})
    check_count(sheets[table], "fills", "slots", sim::max_unit_skills, findings);
  for (const char* table : {"skill_costs", "skill_links", "skill_effects", "shots", "modifiers", "effect_triggers"})
    check_count(sheets[table], "has", "rows", max_rows_per_ability, findings);
  check_count(sheets["unit_resources"], "has", "resources", sim::max_unit_resources, findings);
  check_count(sheets["pickups"], "has", "pickups", sim::max_pickups, findings);
  check_count(sheets["solids"], "has", "solids", sim::max_solids, findings);
  check_count(sheets["spawn_points"], "has", "spawn points", sim::max_spawn_points, findings);
  check_count(sheets["zones"], "has", "rows of zones", sim::max_zone_shapes, findings);
  check_count(sheets["rules"], "has", "rules", sim::max_mode_rules, findings);
  check_count(sheets["ai_rules"], "has", "rules", sim::max_ai_rules, findings);
}

}  // namespace riposte::pack
