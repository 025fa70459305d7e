#include "wire/description.hpp"

#include <algorithm>

namespace riposte::wire {

bool Description::is_whole() const {
  const auto has_track = [&](const Hitbox& hitbox) { return hitbox.track < tracks.size(); };
  const auto has_button = [&](const Attack& attack) { return attack.button < buttons.size(); };
  return buttons.size() <= 32 && switches.size() <= 32 &&
         std::ranges::all_of(
             states, [&](const State& s) { return s.ticks > 0 && std::ranges::all_of(s.hitboxes, has_track); }) &&
         std::ranges::all_of(unit_types, [&](const UnitType& t) { return std::ranges::all_of(t.attacks, has_button); });
}

bool Description::covers(const VisibleWorld& world) const {
  const auto has_state = [&](const VisibleMachine& machine) { return machine.state < states.size(); };
  return std::ranges::all_of(world.units, [&](const VisibleUnit& unit) {
    return unit.type < unit_types.size() && std::ranges::all_of(unit.machines, has_state);
  });
}

bool Description::covers(const Event& event) const {
  switch (event.kind) {
    case EventKind::state:
    case EventKind::hit:
    case EventKind::guard:
    case EventKind::parry:
      return event.subject < states.size() && event.from < states.size() && event.effect <= effects.size();
    case EventKind::spawn: return event.subject < unit_types.size();
    case EventKind::cue: return event.subject < cues.size();
    default: return true;
  }
}

}  // namespace riposte::wire
