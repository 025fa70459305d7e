#pragma once

#include "sim/state/kit.hpp"

// What is in a world beside its units. Each member here has a line in fields.hpp.

namespace riposte::sim {

enum class Stage : std::uint8_t { waiting, flying, returning, stuck, gone };

/// A unit that a projectile has touched.
struct Victim {
  UnitId unit{};
  Ticks again_in = 0;  ///< Until the tick on which it may be touched again.
  Fixed again_at;      ///< The moment in that tick. With both 0, it never is.
  bool is_pulled = false;
  Vec3 offset;  ///< If so, from the projectile, on the ground.

  /// In ticks from the start of this one.
  Fixed due() const { return Fixed::whole(again_in) + again_at; }
};

/// A missile, a hitscan, an area or an aura.
struct Projectile {
  EntityId id{};
  ProjectileIndex type{};
  Source source;
  Stage stage{};
  Ticks wait = 0;  ///< Until it sets off, or until it has been stuck for long enough.
  Ticks age = 0;
  Vec3 position;
  Vec3 heading;  ///< Of length 1.
  Fixed speed;
  Fixed flown;
  Fixed squeeze;    ///< What its radius is less to walls, until it is clear of one that it started in.
  UnitId target{};  ///< Whom it homes on, or is stuck to, or as an aura follows.
  Vec3 offset;      ///< From the unit that it is stuck to, or follows.
  std::int32_t pierced = 0;
  std::int32_t bounced = 0;
  std::int32_t chained = 0;
  Ticks rewind = 0;             ///< It meets bodies where they were this long ago.
  std::vector<Victim> victims;  ///< By unit.
};

constexpr bool is_under_way(Stage stage) { return stage == Stage::flying || stage == Stage::returning; }

struct Pickup {
  EntityId id{};
  ItemIndex item{};
  std::int32_t count = 0;  ///< 0 while it waits to respawn.
  std::int32_t loaded = 0;
  Vec3 position;
  std::uint32_t spot = 0;   ///< One more than its index in the arena's pickups, or 0 if it was dropped.
  Ticks wait = 0;           ///< Until it respawns, or if it was dropped, until it goes.
  bool is_by_rule = false;  ///< A rule dropped or placed it, so a touch takes it.
};

}  // namespace riposte::sim
