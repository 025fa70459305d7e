#pragma once

#include <algorithm>

#include "sim/attachments/attachments.hpp"
#include "sim/combat/senses.hpp"
#include "sim/fsm/machine.hpp"

// What a unit's open windows do for it, and which way it faces another.

namespace riposte::sim {

/// The first window of `kind` that is open in any layer and passes `test`, or null.
template <class Test>
const StateWindow* open_window(const TickContext& ctx, const Unit& unit, WindowKind kind, Test test) {
  const auto open_in = [&](const Machine& machine) -> const StateWindow* {
    const State& state = ctx.state_of(machine);
    for (const StateWindow& each : state.windows) {
      if (each.kind == kind && each.window.open_on(last_span(machine, state)) && test(each)) return &each;
    }
    return nullptr;
  };
  for (const Machine& machine : machines_of(unit)) {
    if (const StateWindow* open = open_in(machine)) return open;
  }
  for (const EarlierPass& pass : ctx.earlier_passes_of(unit)) {
    if (const StateWindow* open = open_in(pass.machine)) return open;
  }
  return nullptr;
}

inline const StateWindow* open_window(const TickContext& ctx, const Unit& unit, WindowKind kind) {
  return open_window(ctx, unit, kind, [](const StateWindow&) { return true; });
}

inline bool is_blocking(const Unit& victim, const Part* part) {
  return part != nullptr && part->blocks && !is_broken(victim, *part);
}

/// What cannot be blocked does not touch a part that blocks.
inline bool passes_through(const HitProperties& properties, const Unit& victim, const Part* part) {
  return properties.unblockable && is_blocking(victim, part);
}

/// Against a blow that comes from `origin`, and touches `part` if that is not null.
inline Defence defence_of(const TickContext& ctx, const Unit& victim, const HitProperties& properties,
                          const Vec3& origin, const Part* part) {
  if (properties.unblockable) return Defence::none;
  const auto covers = [&](const StateWindow& window) { return is_within_arc(victim, origin, window.half_arc); };
  if (open_window(ctx, victim, WindowKind::parry, covers) != nullptr) return Defence::parried;
  if (is_blocking(victim, part)) return Defence::guarded;
  return open_window(ctx, victim, WindowKind::guard, covers) != nullptr ? Defence::guarded : Defence::none;
}

inline bool is_in_front(const Unit& unit, const Vec3& point) {
  return exact_dot(forward(unit.yaw), point - unit.position) > 0;
}

/// Whether something harmful of `source` can touch `victim`.
inline bool is_target(const TickContext& ctx, const Source& source, const Unit& victim) {
  const bool friendly_fire = ctx.world.friendly_fire || ctx.mode.friendly_fire;
  return victim.id != source.unit && (victim.team != source.team || friendly_fire) &&
         open_window(ctx, victim, WindowKind::invulnerable) == nullptr && !ride_together(ctx, source.unit, victim);
}

}  // namespace riposte::sim
