#include "pack/readings.hpp"

#include <algorithm>

#include "core/text.hpp"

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

std::vector<ScopedRows> transitions_reaching(const Sheets& sheets, const Row& state) {
  const Sheet& transitions = sheets["transitions"];
  const std::string_view moveset = state.text("moveset");
  std::vector<ScopedRows> reaching{{sim::Scope::own, transitions.starting_with(moveset, state.text("id"))}};
  for (const std::string_view group : words(state.text("groups"))) {
    reaching.push_back({sim::Scope::group, transitions.starting_with(moveset, '@' + std::string(group))});
  }
  reaching.push_back({sim::Scope::all, transitions.starting_with(moveset, "*")});
  return reaching;
}

std::vector<const Row*> by_time(std::span<const Row> rows) {
  std::vector<const Row*> sorted;
  for (const Row& row : rows) sorted.push_back(&row);
  std::ranges::stable_sort(sorted, {}, [](const Row* row) { return row->decimal("time"); });
  return sorted;
}

Vec3 point_of(const Row& row, const std::string& prefix) {
  const auto along = [&](char axis) { return Fixed::from(row.decimal(prefix + axis)); };
  return {along('x'), along('y'), along('z')};
}

sim::TrackKey track_key_of(const Row& row) {
  return {row.decimal("time"), point_of(row, "base_"), point_of(row, "tip_")};
}

}  // namespace riposte::pack
