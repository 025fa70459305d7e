#pragma once

#include "report/json_reader.hpp"
#include "sim/state/world.hpp"

// The JSON of a unit that enters a match. A scenario's units, and a served match's seats and bots, share it.

namespace riposte::report {

/// The first of the list if there is no value, or it is not found.
template <class Index, class Defined>
Index find_id(const JsonValue& value, const IndexedBy<Index, Defined>& list, const char* what) {
  const auto id = value.text();
  if (!id) return {};
  const auto found = id->empty() ? std::nullopt : sim::find_id(list, *id);
  if (!found) value.report_unknown(what, sim::ids_of(list));
  return found.value_or(Index{});
}

/// Reads `friendly_fire`, `shared_hit_stop`, `arena` and `mode`. False if the arena is not found.
bool read_setting(const JsonValue& root, const sim::Definitions& definitions, sim::World& world);

/// The keys that `read_spawn` takes.
std::span<const std::string_view> spawn_keys();

/// All but its id, its seat and its place.
sim::Spawn read_spawn(const JsonValue& unit, const sim::Definitions& definitions);

/// With no `position` it takes a spawn point. If the arena has none, it stays where it is.
void read_place(const JsonValue& unit, const sim::Arena& arena, sim::Spawn& spawn);

/// Reads `attributes`, `skills`, `items`, `hp` and `resources`, for a spawn whose type and level are known.
void read_character(const JsonValue& unit, const sim::Definitions& definitions, sim::Spawn& spawn);

}  // namespace riposte::report
