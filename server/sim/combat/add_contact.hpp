#pragma once

#include "sim/state/tick_context.hpp"

// How blades and projectiles hand their contacts to the Resolve phase.

namespace riposte::sim {

/// A copy that lasts for the rest of the tick.
inline const Attack& add_attack(const TickContext& ctx, const Attack& attack) {
  std::deque<Attack>& attacks = ctx.scratch.attacks;
  if (ctx.scratch.attack_count == attacks.size()) attacks.emplace_back();
  return attacks[ctx.scratch.attack_count++] = attack;
}

/// There must be fewer than `max_touches` so far.
inline void add_contact(const TickContext& ctx, const Attack& attack, const HitProperties& properties,
                        std::uint32_t victim, const Part* part, const Impact& impact) {
  std::vector<Contact>& contacts = ctx.scratch.contacts;
  // A heap makes tens of megabytes of them at once. Doubling would copy them all, and touch twice the memory.
  if (contacts.size() == contacts.capacity())
    contacts.reserve(std::clamp<std::size_t>(contacts.size() * 8, 16, max_touches));
  contacts.push_back({&attack, &properties, part, victim, in_thousandths<std::int32_t>(impact.point),
                      in_thousandths<std::int16_t>(impact.normal)});
}

}  // namespace riposte::sim
