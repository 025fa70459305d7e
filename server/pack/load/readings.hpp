#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "pack/load/names.hpp"
#include "sim/defs/definitions.hpp"

// Readings of rows that both the checks and the compiler need.

namespace riposte::pack {

/// For each moveset and group, the rows of `states` that list it.
using GroupMembers = std::map<std::pair<std::string_view, std::string_view>, std::vector<const Row*>>;
GroupMembers group_members(const Sheets& sheets);

struct ScopedRows {
  sim::Scope scope{};
  std::span<const Row> rows;
};

/// The rows of `transitions` that name a row of `states`: by its id, by each of its groups, and by `*`.
std::vector<ScopedRows> transitions_reaching(const Sheets& sheets, const Row& state);

/// Likewise for any table whose rows start with a moveset and a state.
std::vector<ScopedRows> rows_reaching(const Sheet& sheet, const Row& state);

/// Of one unit's rows of `hurtboxes`, those that name no state.
std::vector<const Row*> usual_hurtboxes(std::span<const Row> hurtboxes);

/// Calls `visit(state, rows)` for each row of `states` that one of those rows names, in order, with the rows that the
/// unit has in it.
void for_each_hurtbox_state(const Sheets& sheets, std::span<const Row> hurtboxes,
                            const std::function<void(const Row&, const std::vector<const Row*>&)>& visit);

/// Calls `visit(rows)` for each run of rows that share their first cell.
template <class Visit>
void for_each_run(const Sheet& sheet, Visit visit) {
  for (std::size_t first = 0; first < sheet.rows.size();) {
    const std::span<const Row> run = sheet.starting_with(sheet.rows[first].cells[0]);
    visit(run);
    first += run.size();
  }
}

/// A place where the pack gives a name, such as a button's.
struct NameUse {
  const Row* row = nullptr;
  std::string_view column;
  std::string_view name;
};

Names names_of(const std::vector<NameUse>& uses);

/// Those of transitions, movesets and sequences. Between them they are all of the pack's buttons.
std::vector<NameUse> button_uses(const Sheets& sheets);

/// The places that give a tag other than a built-in one. Between them they are all of the pack's own tags.
std::vector<NameUse> tag_grants(const Sheets& sheets);

inline bool is_too_steep(const Row& solid) {
  return solid.text("shape") == "ramp" && solid.decimal("height") > solid.decimal("depth");
}

/// A row of `arenas` with its level and its solids, less any that are faulty, and with no spawn points or routes.
sim::Arena terrain_of(const Sheets& sheets, const Row& row);

/// What a row of `states` answers to: its id, and `@` before each of its groups.
std::vector<std::string> names_of_state(const Row& state);

/// Each moveset and slot in which some state releases its skill.
using Releasing = std::set<std::pair<std::string_view, std::string_view>>;
Releasing releasing_slots(const Sheets& sheets);

inline bool lasts(const Row& effect) { return effect.may_be_positive("duration") || effect.flag("endless"); }

inline bool works_on_the_dead(const Row& effect) {
  return !lasts(effect) && (effect.text("action") == "cast" || effect.text("action") == "variable");
}

inline bool can_be_worn(const Row& item) { return item.text("kind") == "weapon" || item.text("kind") == "gear"; }

inline std::int32_t stack_of(const Row& item) {
  if (can_be_worn(item) || item.text("kind") == "instant") return 1;
  return item.has("stack") ? item.whole("stack") : 100;
}

}  // namespace riposte::pack
