#pragma once

#include <vector>

#include "core/event.hpp"
#include "sim/grid.hpp"
#include "sim/pathfinder.hpp"
#include "sim/swing.hpp"
#include "sim/world.hpp"

namespace riposte::sim {

/// What a unit has done so far in this tick.
struct Footing {
  Path path;
  Fixed pace;  ///< 0 if it is frozen.
  Vec3 way;    ///< Where the pass under way means to move it.
  bool holds_height = false;
  Vec3 barred;             ///< A way in which pushing cannot move it, because of a wall or of a unit that one holds.
  bool gives_way = false;  ///< To such a unit, in the pass under way.
  HitStop stop;            ///< What it has earned, to start on the next tick.
};

enum class Defence : std::uint8_t { none, guarded, parried };

/// A blade touching a body. Units are given by their places in `World::units`.
struct Contact {
  std::uint32_t attacker = 0;
  std::uint32_t victim = 0;
  const Hitbox* hitbox = nullptr;
  Impact impact;
  bool is_repeat = false;  ///< Its strike has touched this victim before.
  // Resolve fills in the rest.
  Defence defence{};
  std::int64_t force = 0;   ///< The damage before any defence.
  std::int64_t damage = 0;  ///< After it.
  bool broke_guard = false;
};

/// One unit's part in a contact.
struct Involvement {
  std::uint32_t place = 0;
  std::uint32_t contact = 0;

  friend constexpr auto operator<=>(const Involvement&, const Involvement&) = default;
};

/// An AI's claim to something that is rationed. The least comes first.
struct Claim {
  UnitId queue{};
  std::int64_t rank = 0;
  std::uint64_t lot = 0;
  std::uint32_t place = 0;
  Vec3 from;  ///< For a search.
  Vec3 goal;
};

/// Working memory. Each part is filled anew within a tick before it is read.
struct Scratch {
  std::vector<Footing> footings;  ///< By place.
  Grid grid;
  bool grid_is_fresh = false;
  Fixed widest;  ///< With the grid: the furthest that any body has been in this tick from where its unit now stands.
  HitStop shared_stop;
  Swing swing;
  Pathfinder pathfinder;
  std::vector<Claim> turn_claims;
  std::vector<Claim> search_claims;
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
  const Arena& arena = definitions.arenas[world.arena];
  const Mode& mode = definitions.modes[world.mode];

  const UnitType& type_of(const Unit& unit) const { return definitions.unit_types[unit.type]; }
  const State& state_of(const Unit& unit) const { return definitions.states[unit.machine.state]; }
  Footing& footing_of(const Unit& unit) const { return scratch.footings[world.place_of(unit)]; }
  bool is_frozen(const Unit& unit) const { return footing_of(unit).pace == zero; }
  Body body_of(const Unit& unit) const { return sim::body_of(unit, type_of(unit)); }
  Upright capsule_of(const Unit& unit) const { return sim::capsule_of(unit, type_of(unit)); }
  Ticks ticks(Decimal seconds) const { return to_ticks(seconds, definitions.tick_rate); }

  bool has_mode() const { return world.mode != ModeIndex::none; }
  /// Neither counting down nor over. Only then do controls and blades work.
  bool is_live() const { return world.tick - Tick{} > mode.countdown && !world.is_over; }

  /// Built when it is first needed after units have moved.
  const Grid& grid() const;

  /// Calls `visit` for each living unit whose body has, during this tick, been within `reach` of `centre` in the
  /// ground plane, and perhaps for others.
  template <class Visit>
  void for_each_body_near(const Vec3& centre, Fixed reach, Visit visit) const {
    const Grid& fresh = grid();
    fresh.for_each_near(centre, reach + scratch.widest, [&](std::size_t place) { visit(world.units[place]); });
  }

  void emit(Event event) const {
    event.tick = world.tick;
    scratch.events.push_back(event);
  }
};

/// Units leave, come back to life and join, and waves arrive.
void admit(const Turn& turn, const Commands& commands);

// The six phases of docs/rules.md, a file each.
void decide(const Turn& turn, const Commands& commands);
void advance(const Turn& turn);
void move(const Turn& turn);
void sweep(const Turn& turn);
void resolve(const Turn& turn);
void finish(const Turn& turn);

/// The mode ends its countdown, calls its waves and gives its result.
void referee(const Turn& turn);

}  // namespace riposte::sim
