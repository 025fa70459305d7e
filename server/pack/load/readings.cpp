#include "pack/load/readings.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "pack/compile/records.hpp"
#include "pack/load/cells.hpp"

namespace riposte::pack {

GroupMembers group_members(const Sheets& sheets) {
  GroupMembers members;
  for (const Row& state : sheets["states"].rows) {
    for (const std::string_view group : words(state.text("groups"))) {
      members[{state.text("moveset"), group}].push_back(&state);
    }
  }
  return members;
}

std::vector<const Row*> usual_hurtboxes(std::span<const Row> hurtboxes) {
  std::vector<const Row*> rows;
  for (const Row& row : hurtboxes) {
    if (!row.has("state")) rows.push_back(&row);
  }
  return rows;
}

void for_each_hurtbox_state(const Sheets& sheets, std::span<const Row> hurtboxes,
                            const std::function<void(const Row&, const std::vector<const Row*>&)>& visit) {
  std::map<std::string_view, std::vector<const Row*>> by_state;
  for (const Row& row : hurtboxes) by_state[row.text("state")].push_back(&row);
  for (const Row& state : sheets["states"].rows) {
    // For each part, the rows of a state's id hide those of its groups, and those hide the usual ones.
    std::vector<const Row*> rows;
    std::map<std::string_view, sim::Scope> scopes;
    const auto add = [&](std::string_view name, sim::Scope scope) {
      for (const Row* row : by_state.contains(name) ? std::span(by_state[name]) : std::span<const Row*>()) {
        const bool is_of_moveset = !row->has("moveset") || row->text("moveset") == state.text("moveset");
        if (is_of_moveset && scopes.emplace(row->text("part"), scope).first->second == scope) rows.push_back(row);
      }
    };
    for (const std::string& name : names_of_state(state))
      add(name, name.starts_with('@') ? sim::Scope::group : sim::Scope::own);
    if (rows.empty()) continue;
    add("", sim::Scope::all);
    visit(state, rows);
  }
}

std::vector<ScopedRows> transitions_reaching(const Sheets& sheets, const Row& state) {
  return rows_reaching(sheets["transitions"], state);
}

std::vector<ScopedRows> rows_reaching(const Sheet& sheet, const Row& state) {
  const std::string_view moveset = state.text("moveset");
  std::vector<ScopedRows> reaching;
  for (const std::string& name : names_of_state(state)) {
    reaching.push_back({reaching.empty() ? sim::Scope::own : sim::Scope::group, sheet.starting_with(moveset, name)});
  }
  reaching.push_back({sim::Scope::all, sheet.starting_with(moveset, "*")});
  return reaching;
}

Names names_of(const std::vector<NameUse>& uses) {
  std::vector<std::string> names;
  names.reserve(uses.size());
  for (const NameUse& use : uses) names.emplace_back(use.name);
  return Names(std::move(names));
}

std::vector<NameUse> button_uses(const Sheets& sheets) {
  std::vector<NameUse> uses;
  const auto read = [&](std::string_view table, std::string_view column, auto buttons_in) {
    for (const Row& row : sheets[table].rows) {
      for (const std::string_view button : buttons_in(row.text(column))) {
        if (!button.empty()) uses.push_back({&row, column, button});
      }
    }
  };
  const auto itself = [](std::string_view text) { return std::array{text}; };
  read("transitions", "trigger", [](std::string_view text) { return std::array{button_in(text)}; });
  read("transitions", "holding", itself);
  for (const char* column : {"lock_button", "next_button", "previous_button"}) read("movesets", column, itself);
  read("sequences", "steps", [](std::string_view text) {
    std::vector<std::string_view> steps = words(text);
    std::ranges::transform(steps, steps.begin(), button_in);
    return steps;
  });
  return uses;
}

std::vector<NameUse> tag_grants(const Sheets& sheets) {
  std::vector<NameUse> grants;
  for (const Sheet& sheet : sheets.all) {
    // A skill's tags describe the skill, and no unit has them.
    if (!sheet.table->find("tags") || sheet.table->name == "skills") continue;
    for (const Row& row : sheet.rows) {
      for (const std::string_view tag : words(row.text("tags"))) {
        if (std::ranges::count(sim::built_in_tags, tag) == 0) grants.push_back({&row, "tags", tag});
      }
    }
  }
  return grants;
}

Releasing releasing_slots(const Sheets& sheets) {
  Releasing slots;
  for (const Row& act : sheets["acts"].rows) {
    if (act.text("act") != "release" || !act.has("state")) continue;
    for (const Row& state : sheets["states"].starting_with(act.text("moveset"), act.text("state")))
      slots.emplace(state.text("moveset"), state.text("slot"));
  }
  return slots;
}

sim::Arena terrain_of(const Sheets& sheets, const Row& row) {
  auto arena = read_record<sim::Arena>(row);
  if (row.has("level")) arena.has_floor = false;
  if (const auto level = sheets.levels.find(row.text("level")); level != sheets.levels.end())
    arena.level = {level->second};
  if (arena.level && !row.sets("kill_height")) {
    const Fixed bottom = sim::from_grid(arena.level->bounds().least[1]);
    const Fixed least = Fixed::from((*row.table)["kill_height"].least);
    arena.kill_height = std::max(least, std::min(arena.kill_height, bottom - Fixed::whole(10)));
  }
  const Sheet& variables = sheets["variables"];
  std::vector<sim::Solid> solids;
  for (const Row& each : sheets["solids"].starting_with(arena.id)) {
    if (!each.is_valid || is_too_steep(each) || solids.size() == sim::max_solids) continue;
    sim::Solid& solid = solids.emplace_back(read_record<sim::Solid>(each));
    for (const Row& variable :
         each.has("variable") ? variables.starting_with(each.text("variable")) : std::span<const Row>()) {
      solid.variable = static_cast<sim::VariableIndex>(&variable - variables.rows.data() + 1);
      solid.first_value = variable.decimal("start");
    }
  }
  arena.solids = sim::SolidIndex(std::move(solids));
  return arena;
}

std::vector<std::string> names_of_state(const Row& state) {
  std::vector<std::string> names{std::string(state.text("id"))};
  for (const std::string_view group : words(state.text("groups"))) names.push_back('@' + std::string(group));
  return names;
}

}  // namespace riposte::pack
