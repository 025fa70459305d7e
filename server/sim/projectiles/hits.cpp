#include "sim/collision/pose_history.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/effects/effects.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

Decimal falloff_at(const ProjectileType& type, Fixed distance) {
  if (type.falloff == one || distance <= type.falloff_start) return Decimal::whole(1);
  if (distance >= type.falloff_end) return type.falloff.to_decimal();
  return lerp(one, type.falloff, (distance - type.falloff_start) / (type.falloff_end - type.falloff_start))
      .to_decimal();
}

/// One that an earlier projectile has left, if there is any. Each has room for an ordinary splash.
std::vector<Victim> spare_list(const TickContext& ctx) {
  std::vector<Victim> list;
  if (auto& spare = ctx.scratch.spare_lists; !spare.empty()) {
    list = std::move(spare.back());
    spare.pop_back();
  }
  list.reserve(16);
  return list;
}

}  // namespace

bool can_touch(const TickContext& ctx, const Projectile& projectile, const Unit& unit) {
  const ProjectileType& type = type_of(ctx, projectile);
  const Source& source = projectile.source;
  if (!unit.alive() || std::ranges::binary_search(projectile.victims, unit.id, {}, &Victim::unit)) return false;
  if (type.affects == Side::enemies)
    return is_target(ctx, source, unit) && (!type.harmless || unit.team != source.team);
  const bool is_ally = unit.team == source.team;
  // A missile starts inside its owner, so only an area takes that in.
  if ((type.affects == Side::allies && !is_ally) || (unit.id == source.unit && !type.is_area())) return false;
  return (is_ally && type.harmless) || open_window(ctx, unit, WindowKind::invulnerable) == nullptr;
}

std::optional<Defence> touch(const TickContext& ctx, Projectile& projectile, const Unit& victim, const Impact& impact,
                             Fixed distance) {
  const ProjectileType& type = type_of(ctx, projectile);
  if (projectile.victims.size() >= max_projectile_victims || ctx.scratch.contacts.size() >= max_touches) {
    ctx.count_overflow(Pool::touches);
    return std::nullopt;
  }
  // What flies comes from the way that it flies, wherever on the body it lands.
  const Vec3 thrust = normalized(flat(projectile.heading));
  const Vec3 origin =
      type.is_area() ? projectile.position : victim.position - thrust * std::clamp(projectile.flown, one, world_reach);
  const Defence defence = type.harmless ? Defence::none : defence_of(ctx, victim, type.properties, origin);
  const bool pulls = type.pulls && defence == Defence::none;
  const Target body = target_of(ctx, victim, projectile.rewind);
  if (projectile.victims.capacity() == 0) projectile.victims = spare_list(ctx);
  projectile.victims.insert(std::ranges::lower_bound(projectile.victims, victim.id, {}, &Victim::unit),
                            {victim.id, type.interval, pulls,
                             pulls ? flat(lerp(body.from, body.to, impact.moment) - projectile.position) : Vec3{}});
  if (type.harmless) {
    post(ctx, {.target = victim.id,
               .effect = type.applies,
               .source = projectile.source,
               .origin = origin,
               .aim = {.direction = projectile.heading}});
  } else {
    ctx.scratch.contacts.push_back({.victim = ctx.place_of(victim),
                                    .properties = &type.properties,
                                    .impact = impact,
                                    .source = projectile.source,
                                    .origin = origin,
                                    .thrust = thrust,
                                    .projectile = projectile.type,
                                    .thing = projectile.id,
                                    .falloff = falloff_at(type, distance)});
  }
  return defence;
}

void find_path_hits(const TickContext& ctx, const Projectile& projectile, const Vec3& from, const Vec3& to,
                    Fixed starts, Fixed ends) {
  std::vector<PathHit>& path_hits = ctx.scratch.path_hits;
  path_hits.clear();
  const Fixed radius = type_of(ctx, projectile).radius;
  const Vec3 half = flat(to - from) * Fixed::ratio(1, 2);
  for_each_body_near(ctx, from + half, length(half) + radius, projectile.rewind, [&](const Unit& unit) {
    const Target body = target_of(ctx, unit, projectile.rewind);
    const Capsule path{from - lerp(body.from, body.to, starts), to - lerp(body.from, body.to, ends), radius};
    const auto share = first_touch(path, {{}, body.radius, body.height});
    if (share && can_touch(ctx, projectile, unit))
      path_hits.push_back({*share, ctx.world.tie_break(unit.id), ctx.place_of(unit)});
  });
  std::ranges::sort(path_hits, {}, [](const PathHit& hit) { return std::pair{hit.share.raw, hit.tie_break}; });
}

Impact impact_on(const TickContext& ctx, const Projectile& projectile, const Unit& victim, Fixed moment) {
  const Vec3& at = projectile.position;
  const Target body = target_of(ctx, victim, projectile.rewind);
  const Vec3 core = nearest_on_axis({lerp(body.from, body.to, moment), body.radius, body.height}, at);
  const Vec3 normal = within(at - core, millimetres(1)) ? -projectile.heading : normalized(at - core);
  return {moment, core + normal * body.radius, normal};
}

}  // namespace riposte::sim
