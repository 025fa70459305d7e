#pragma once

#include <fmt/core.h>

#include "core/result.hpp"
#include "core/text.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::pack {

/// For an id that a user gave. `what` is the noun for one of the list, such as "arena".
template <class Index, class Defined>
Result<Index> look_up(const IndexedBy<Index, Defined>& list, std::string_view what, std::string_view id) {
  if (const std::optional<Index> index = sim::find_id(list, id)) return *index;
  return Error{fmt::format("the pack has no {} {}{}", what, in_quotes(id), did_you_mean(id, sim::ids_of(list)))};
}

/// Refuses a mode whose rules name a zone or a route that the arena lacks.
inline Result<> check_fit(const sim::Definitions& definitions, sim::ModeIndex mode, sim::ArenaIndex arena) {
  const sim::Mode& rules = definitions.modes[mode];
  const auto lack_in = [&](const sim::Arena& place) -> std::string {
    for (const sim::ZoneIndex zone : rules.zones) {
      if (std::ranges::count(place.zones, zone, &sim::ZoneShape::zone) == 0)
        return "zone " + in_quotes(definitions.zones[zone]);
    }
    for (const std::string& route : rules.routes) {
      if (std::ranges::count(place.routes, route, &sim::Route::id) == 0) return "route " + in_quotes(route);
    }
    return "";
  };
  const std::string lack = lack_in(definitions.arenas[arena]);
  if (lack.empty()) return Done{};
  const auto fit = std::ranges::find(definitions.arenas, "", lack_in);
  return Error{fmt::format("the mode {} needs an arena with the {}{}", in_quotes(rules.id), lack,
                           fit == definitions.arenas.end() ? "" : ", such as " + in_quotes(fit->id))};
}

}  // namespace riposte::pack
