#include "sim/projectiles/projectiles.hpp"

#include "sim/abilities/targeting.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

void emit(const TickContext& ctx, const Projectile& projectile, Event event, const Vec3& normal) {
  event.unit = projectile.source.unit;
  event.point = in_thousandths<std::int32_t>(projectile.position);
  event.normal = in_thousandths<std::int16_t>(normal);
  event.projectile = number(projectile.type);
  event.thing = projectile.id;
  ctx.emit(event);
}

/// It forgets those that it may touch again from the start of this tick.
void age_victims(Projectile& projectile) {
  for (Victim& victim : projectile.victims) {
    const bool was_due = victim.again_in == 0 && victim.again_at != zero;
    if (was_due || (runs_out(victim.again_in) && victim.again_at == zero)) victim.unit = UnitId::none;
  }
  std::erase_if(projectile.victims, [](const Victim& victim) { return victim.unit == UnitId::none; });
}

/// One that starts where it does not fit, such as a great ball from a hand near a wall, is slimmer to walls until it is
/// clear of them. It leaves some room to spare, so that it can be aimed a little toward what is near.
void fit_to_room(const TickContext& ctx, Projectile& projectile) {
  const Fixed radius = type_of(ctx, projectile).radius;
  const Fixed room = ctx.collision.clearance(projectile.position, radius);
  const Fixed needed = room == radius ? zero : radius - room * 3 / 4;
  projectile.squeeze = projectile.squeeze == zero ? needed : std::min(projectile.squeeze, needed);
}

/// An aura keeps to its unit, and ends with that unit's life. A cone or a box turns with it too.
FlightSegment follow(const TickContext& ctx, Projectile& aura) {
  const Unit* host = ctx.living(aura.target);
  if (host == nullptr) {
    end(ctx, aura, ImpactKind::expired);
    return {};
  }
  const Path& path = ctx.scratch_of(*host).path;
  if (type_of(ctx, aura).shape != AreaShape::sphere && path.turn != Angle{}) {
    aura.heading = forward(heading(aura.heading) + path.turn);
    aura.offset = in_reach(rotated(aura.offset, rotation(path.turn)));
  }
  aura.position = in_reach(path.from + aura.offset);
  return {path.to - path.from};
}

void stay_stuck(const TickContext& ctx, Projectile& projectile) {
  if (const Unit* host = ctx.living(projectile.target)) {
    projectile.position = in_reach(host->position + projectile.offset);
  } else {
    projectile.target = UnitId::none;
  }
  if (!ctx.world.time.skips && --projectile.wait <= 0) end(ctx, projectile, ImpactKind::expired);
}

/// Runs its timers, and says where it is going.
FlightSegment begin_tick(const TickContext& ctx, Projectile& projectile) {
  const ProjectileType& type = type_of(ctx, projectile);
  if (projectile.stage == Stage::stuck) stay_stuck(ctx, projectile);
  const bool skips = ctx.world.time.skips;
  const bool sets_off = projectile.stage == Stage::waiting && projectile.wait == 0;
  if (projectile.stage == Stage::waiting && !sets_off && !skips) --projectile.wait;
  if (sets_off) {
    projectile.stage = Stage::flying;
    emit(ctx, projectile, {.kind = EventKind::launch}, projectile.heading);
  }
  if (!is_under_way(projectile.stage)) return {};
  if (type.return_after > 0 && projectile.stage == Stage::flying && projectile.age >= type.return_after)
    turn_back(ctx, projectile);
  if (!skips || type.kind == ProjectileKind::hitscan) {
    ++projectile.age;
    age_victims(projectile);
  }
  if (type.kind == ProjectileKind::aura) return follow(ctx, projectile);
  if (type.is_area()) return {};
  if (sets_off || projectile.squeeze != zero) fit_to_room(ctx, projectile);
  FlightSegment segment = plan_segment(ctx, projectile);
  if (const Fixed left = life_left(type, projectile); left < segment.until) segment = {segment.way, left};
  return segment;
}

void run(const TickContext& ctx, Projectile& projectile, const FlightSegment& segment) {
  if (!is_under_way(projectile.stage)) return;
  const ProjectileType& type = type_of(ctx, projectile);
  if (type.is_area()) {
    spread(ctx, projectile, segment);
  } else {
    fly(ctx, projectile, segment);
  }
  pull_victims(ctx, projectile);
  if (projectile.stage == Stage::gone) return;
  if (projectile.position != in_reach(projectile.position) || projectile.position.y < ctx.arena.kill_height) {
    report(ctx, projectile, ImpactKind::expired);
    projectile.stage = Stage::gone;
  } else if (is_under_way(projectile.stage) && projectile.age >= type.lifetime) {
    end(ctx, projectile, ImpactKind::expired);
  }
}

void clear_away_the_gone(const TickContext& ctx) {
  for (Projectile& projectile : ctx.world.projectiles) {
    if (projectile.stage != Stage::gone || projectile.victims.capacity() == 0) continue;
    projectile.victims.clear();
    ctx.scratch.spare_lists.push_back(std::move(projectile.victims));
  }
  std::erase_if(ctx.world.projectiles, [](const Projectile& projectile) { return projectile.stage == Stage::gone; });
}

}  // namespace

void move_projectiles(const TickContext& ctx) {
  std::vector<Projectile>& projectiles = ctx.world.projectiles;
  Scratch& scratch = ctx.scratch;
  scratch.segments.clear();
  // A splash acts on the tick that makes it. The pack's checks keep splashes from going round in a circle.
  for (std::size_t first = 0; first < projectiles.size();) {
    for (std::size_t i = first; i < projectiles.size(); ++i)
      scratch.segments.push_back(begin_tick(ctx, projectiles[i]));
    if (first == 0) find_clashes(ctx);
    for (; first < projectiles.size(); ++first) run(ctx, projectiles[first], scratch.segments[first]);
    for (Projectile& splash : scratch.splashes) add_projectile(ctx, std::move(splash));
    scratch.splashes.clear();
  }
  clear_away_the_gone(ctx);
}

void report(const TickContext& ctx, const Projectile& projectile, ImpactKind outcome, const Vec3& normal,
            UnitId other) {
  emit(ctx, projectile, {.kind = EventKind::impact, .other = other, .from = number(outcome)}, normal);
}

void end(const TickContext& ctx, Projectile& projectile, ImpactKind outcome, const Vec3& normal, UnitId other) {
  report(ctx, projectile, outcome, normal, other);
  projectile.stage = Stage::gone;
  const ProjectileIndex splash = type_of(ctx, projectile).splash;
  if (splash == ProjectileIndex::none || outcome == ImpactKind::caught) return;
  ctx.scratch.splashes.push_back({.type = splash,
                                  .source = projectile.source,
                                  .position = in_reach(projectile.position),
                                  .heading = projectile.heading,
                                  .rewind = outcome == ImpactKind::expired ? 0 : projectile.rewind});
}

}  // namespace riposte::sim
