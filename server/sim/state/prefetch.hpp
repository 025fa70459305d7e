#pragma once

#include <cstddef>
#include <span>

#include "core/prefetch.hpp"
#include "sim/state/world.hpp"

// A large world outgrows the cache, and a pass over its units would then wait on memory several times for each. These
// ask for what it will need a few units ahead, in stages, since one thing points to the next. They change no result.

namespace riposte::sim {

/// With fewer units than this, asking costs more than it saves.
inline bool is_large(const World& world) { return world.units.size() > 2048; }

/// From one of its members up to another.
template <class First, class Last>
void prefetch_between(const Unit& unit, First Unit::*first, Last Unit::*last) {
  const std::uintptr_t from = reinterpret_cast<std::uintptr_t>(&(unit.*first)) & ~std::uintptr_t{63};
  prefetch(reinterpret_cast<const char*>(&unit) + (from - reinterpret_cast<std::uintptr_t>(&unit)),
           reinterpret_cast<std::uintptr_t>(&(unit.*last)) - from);
}

template <class Member>
void prefetch_up_to(const Unit& unit, Member Unit::*member) {
  prefetch_between(unit, &Unit::id, member);
}

inline void prefetch_layers(const Unit& unit) {
  if (!unit.layers.empty()) prefetch(unit.layers.data(), 2 * sizeof(Machine));
}

inline void prefetch_buttons(const Unit& unit) {
  unit.presses.prefetch();
  unit.releases.prefetch();
}

/// With its timers.
void prefetch_lists(const Unit& unit);

/// All of a world, if it has so few units that they will still be in the cache when they are needed.
void prefetch_if_small(const World& world);

/// The unit that would have `id` if none had ever left, without looking at it; or null.
inline const Unit* likely_unit(const World& world, UnitId id) {
  const std::size_t place = number(id) - std::size_t{1};
  return place < world.units.size() ? &world.units[place] : nullptr;
}

/// How many units ahead a pass asks.
inline constexpr std::size_t units_ahead = 8;

/// For a pass that has come to `unit`. `ask` asks for the members that it reads, and `follow` for what those point to.
template <class Ask, class Follow>
void ask_ahead(const World& world, const Unit& unit, Ask ask, Follow follow) {
  if (!is_large(world) || static_cast<std::size_t>(&world.units.back() - &unit) < units_ahead) return;
  ask(*(&unit + units_ahead));
  follow(*(&unit + units_ahead / 2));
}

/// Likewise for a pass over a list of places, of which `to_come` are left.
template <class Ask, class Follow>
void ask_ahead(const World& world, std::span<const std::uint32_t> to_come, Ask ask, Follow follow) {
  if (!is_large(world) || to_come.size() <= units_ahead) return;
  ask(world.units[to_come[units_ahead]]);
  follow(world.units[to_come[units_ahead / 2]]);
}

/// For a pass that reads each unit's members up to `last`, its attributes and its layers.
template <class Member, class Follow>
void look_ahead(const World& world, const Unit& unit, Member Unit::*last, Follow follow) {
  const auto ask = [&](const Unit& next) {
    prefetch_up_to(next, last);
    prefetch(&next.derived, sizeof(Attributes) + sizeof(TagMask));
  };
  ask_ahead(world, unit, ask, [&](const Unit& next) {
    prefetch_layers(next);
    follow(next);
  });
}

template <class Member>
void look_ahead(const World& world, const Unit& unit, Member Unit::*last) {
  look_ahead(world, unit, last, [](const Unit&) {});
}

/// Where it stands, and what its base layer is doing.
inline void prefetch_other(const World& world, UnitId id) {
  if (const Unit* other = likely_unit(world, id)) prefetch_up_to(*other, &Unit::bearing);
}

}  // namespace riposte::sim
