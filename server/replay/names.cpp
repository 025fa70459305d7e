#include "replay/names.hpp"

#include "replay/limits.hpp"

namespace riposte::replay {

Ticks snapshot_interval(int tick_rate) { return sim::to_ticks(snapshot_seconds, tick_rate); }

void track_names(wire::Names& names, const sim::Commands& commands, std::span<const Event> events,
                 const wire::Description& description) {
  for (const UnitId unit : commands.despawns) names.erase(unit);
  for (const UnitId unit : commands.retirements) names.erase(unit);
  for (const sim::Spawn& spawn : commands.spawns) names[spawn.id] = spawn.name;
  for (const Event& event : events) {
    if (event.kind == EventKind::spawn) names[event.unit] = name_by_type(event, description);
    if (event.kind == EventKind::vanish) names.erase(event.unit);
  }
}

std::string name_by_type(const Event& event, const wire::Description& description) {
  return description.unit_types.at(event.subject).id + '#' + std::to_string(number(event.unit));
}

}  // namespace riposte::replay
