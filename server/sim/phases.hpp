#pragma once

#include <vector>

#include "core/event.hpp"
#include "sim/grid.hpp"
#include "sim/swing.hpp"
#include "sim/world.hpp"

namespace riposte::sim {

/// What a unit has done so far in this tick.
struct Footing {
  Path path;
  bool frozen = false;
};

/// A blade touching a body. Units are given by their places in `World::units`.
struct Contact {
  std::uint32_t attacker = 0;
  std::uint32_t victim = 0;
  const Hitbox* hitbox = nullptr;
  Fixed moment;
  // Resolve fills in the rest.
  bool guarded = false;
  std::int64_t damage = 0;
};

/// One unit's part in a contact.
struct Involvement {
  std::uint32_t place = 0;
  std::uint32_t contact = 0;

  friend constexpr auto operator<=>(const Involvement&, const Involvement&) = default;
};

/// Working memory. Each part is filled anew within a tick before it is read.
struct Scratch {
  std::vector<Footing> footings;  ///< By place.
  Grid grid;
  Swing swing;
  std::vector<Contact> candidates;
  std::vector<Contact> contacts;
  std::vector<Involvement> involvements;
  std::vector<Event> events;
};

/// One tick in progress.
struct Turn {
  World& world;
  const Definitions& definitions;
  Scratch& scratch;

  const UnitType& type_of(const Unit& unit) const { return definitions.unit_types[unit.type]; }
  const State& state_of(const Unit& unit) const { return definitions.states[unit.machine.state]; }
  Footing& footing_of(const Unit& unit) const { return scratch.footings[world.place_of(unit)]; }
  bool is_frozen(const Unit& unit) const { return footing_of(unit).frozen; }
  void emit(Event event) const {
    event.tick = world.tick;
    scratch.events.push_back(event);
  }
};

/// Units leave, join and come back to life.
void admit(const Turn& turn, const Commands& commands);

// The six phases of docs/rules.md, a file each.
void decide(const Turn& turn, const Commands& commands);
void advance(const Turn& turn);
void move(const Turn& turn);
void sweep(const Turn& turn);
void resolve(const Turn& turn);
void finish(const Turn& turn);

}  // namespace riposte::sim
