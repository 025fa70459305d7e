#pragma once

#include "sim/state/tick_context.hpp"

// Missiles, hitscans and areas. They run in the Sweep phase, where they change themselves and find their contacts.

namespace riposte::sim {

inline const ProjectileType& type_of(const TickContext& ctx, const Projectile& projectile) {
  return ctx.definitions.projectiles[projectile.type];
}

/// The share of their usual speed at which projectiles move on this tick.
inline Fixed pace_of(const TickContext& ctx) { return one - ctx.world.time.lag; }

/// How far one flies in this tick, from its velocities at the start and at the end.
inline Vec3 way_between(const TickContext& ctx, const Vec3& before, const Vec3& after) {
  const Vec3 way = (before + after) / Fixed::whole(2 * std::int64_t{ctx.definitions.tick_rate});
  return ctx.world.time.lag == zero ? way : way * pace_of(ctx);
}

/// Whether it goes on through those that it hits, whatever its `pierce`.
inline bool passes_everyone(const ProjectileType& type, const Projectile& projectile) {
  return projectile.stage == Stage::returning || (type.pulls && type.return_after == 0);
}

/// Ticks from the start of this one to the exact end of its lifetime.
inline Fixed life_left(const ProjectileType& type, const Projectile& projectile) {
  return std::max(zero, Fixed::whole(type.lifetime - projectile.age + 1) - type.lifetime_rounding);
}

/// Where a missile or a hitscan that goes from where it is to `to` first meets a solid or the floor.
inline std::optional<RayHit> first_wall(const TickContext& ctx, const Projectile& projectile, const Vec3& to) {
  return ctx.collision.first_wall(projectile.position, to, type_of(ctx, projectile).radius - projectile.squeeze);
}

// ---- abilities/cast.cpp

/// Lets loose each of `Scratch::casts`: its shots, and the effects that it has on release.
void cast_all(const TickContext& ctx);

/// Puts a new projectile in the world, unless that is full.
void add_projectile(const TickContext& ctx, Projectile projectile);

// ---- projectiles.cpp

/// Runs every projectile's tick.
void move_projectiles(const TickContext& ctx);

void report(const TickContext& ctx, const Projectile& projectile, ImpactKind outcome, const Vec3& normal = {},
            UnitId other = {});

/// It is gone, and leaves its splash where it is.
void end(const TickContext& ctx, Projectile& projectile, ImpactKind outcome, const Vec3& normal = {},
         UnitId other = {});

// ---- areas.cpp

/// Takes an area or an aura through one tick.
void spread(const TickContext& ctx, Projectile& area, const FlightSegment& segment);

// ---- pulls.cpp

/// For a contact whose victim gives way to it: the projectile takes hold, if it is one that `pulls`.
void take_hold(const TickContext& ctx, const Contact& contact);

/// Whether nothing that the unit is or bears keeps a pull off. Its poise and its armour may still.
bool can_be_pulled(const Unit& unit);

/// On the next tick, each that it holds is carried to where it stood from the projectile when that caught it.
void pull_victims(const TickContext& ctx, const Projectile& projectile);

// ---- hits.cpp

/// Null if it has not touched that unit, or has forgotten it.
template <class Thing>
auto* find_victim(Thing& projectile, UnitId unit) {
  const auto found = std::ranges::lower_bound(projectile.victims, unit, {}, &Victim::unit);
  return found != projectile.victims.end() && found->unit == unit ? &*found : nullptr;
}

/// Whether `unit` is alive, open to it, and of a side that it affects.
bool affects(const TickContext& ctx, const Projectile& projectile, const Unit& unit);

/// Remembers the victim, and adds a contact, or if the projectile is harmless posts its effect. `distance` gives the
/// falloff. Nothing, if it can remember no more.
std::optional<Defence> touch(const TickContext& ctx, Projectile& projectile, const PathHit& hit, const Impact& impact,
                             Fixed distance);

/// Fills `Scratch::path_hits` with the touches that it can make on its way from `from` to `to`, the earliest first.
/// That way takes it from the moment `starts` to the moment `ends`.
void find_path_hits(const TickContext& ctx, const Projectile& projectile, const Vec3& from, const Vec3& to,
                    Fixed starts, Fixed ends);

/// Where it meets `victim` at `moment`, from where it is.
Impact impact_on(const TickContext& ctx, const Projectile& projectile, const Unit& victim, Fixed moment);

// ---- homing.cpp

/// Turns it, speeds it up and lets it fall, for one tick.
FlightSegment plan_segment(const TickContext& ctx, Projectile& projectile);

/// The nearest unit in the clear that it could touch, within its `seek_range`.
const Unit* seek(const TickContext& ctx, const Projectile& projectile);

// ---- clashes.cpp

/// Cuts short the segments of those that lose a clash on this tick.
void find_clashes(const TickContext& ctx);

/// For a projectile that has turned since then: the share of its way to `to` at which an area that outranks it ends it.
std::optional<Fixed> find_screen(const TickContext& ctx, const Projectile& projectile, const Vec3& to);

// ---- flight.cpp

/// Takes a missile or a hitscan along its segment, through all that it meets.
void fly(const TickContext& ctx, Projectile& projectile, const FlightSegment& segment);

/// A boomerang starts for its owner, and can hit again those that it does not pull.
void turn_back(const TickContext& ctx, Projectile& projectile);

}  // namespace riposte::sim
