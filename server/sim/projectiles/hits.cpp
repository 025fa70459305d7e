#include "sim/collision/pose_history.hpp"
#include "sim/combat/add_contact.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/effects/effects.hpp"
#include "sim/projectiles/path_sweep.hpp"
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

/// The moment before which it may touch a unit again. Its last tick takes in all that is left of its exact lifetime,
/// so that it makes as many touches at every tick rate.
Fixed last_moment(const ProjectileType& type, const Projectile& projectile, Fixed ends) {
  const Fixed left = life_left(type, projectile);
  return projectile.age >= type.lifetime && ends == one ? left : std::min(ends, left);
}

}  // namespace

bool affects(const TickContext& ctx, const Projectile& projectile, const Unit& unit) {
  const ProjectileType& type = type_of(ctx, projectile);
  const Source& source = projectile.source;
  if (!unit.alive() || (type.only_target && unit.id != projectile.target)) return false;
  if (type.affects == Side::enemies)
    return is_target(ctx, source, unit) && (!type.harmless || unit.team != source.team);
  const bool is_ally = unit.team == source.team;
  // A missile starts inside its owner, so only an area takes that in.
  if ((type.affects == Side::allies && !is_ally) || (unit.id == source.unit && !type.is_area())) return false;
  return (is_ally && type.harmless) || open_window(ctx, unit, WindowKind::invulnerable) == nullptr;
}

std::optional<Defence> touch(const TickContext& ctx, Projectile& projectile, const PathHit& hit, const Impact& impact,
                             Fixed distance) {
  const ProjectileType& type = type_of(ctx, projectile);
  const Unit& victim = ctx.world.units[hit.place];
  Victim* known = find_victim(projectile, victim.id);
  if ((known == nullptr && projectile.victims.size() >= max_projectile_victims) ||
      ctx.scratch.contacts.size() >= max_touches) {
    ctx.count_overflow(Pool::touches);
    return std::nullopt;
  }
  // What flies comes from the way that it flies, wherever on the body it lands.
  const Vec3 thrust = normalized(flat(projectile.heading));
  const Vec3 origin =
      type.is_area() ? projectile.position : victim.position - thrust * std::clamp(projectile.flown, one, world_reach);
  const Defence defence = type.harmless ? Defence::none : defence_of(ctx, victim, type.properties, origin, hit.part);
  const bool is_placed = type.kind != ProjectileKind::aura || projectile.target != projectile.source.unit;

  if (projectile.victims.capacity() == 0) projectile.victims = spare_list(ctx);
  if (known == nullptr) {
    known = &*projectile.victims.insert(std::ranges::lower_bound(projectile.victims, victim.id, {}, &Victim::unit),
                                        {victim.id});
  }
  const Fixed due = type.interval == zero ? zero : hit.moment + type.interval;
  known->again_in = static_cast<Ticks>(due.raw / Fixed::unit);
  known->again_at = due - Fixed::whole(known->again_in);
  if (type.pulls && defence == Defence::none) {
    const Target body = target_of(ctx, victim, projectile.rewind);
    known->offset = flat(lerp(body.from, body.to, impact.moment) - projectile.position);
    // With no contact, nothing wears down poise. With one, the Resolve phase decides.
    known->is_pulled = type.harmless && victim.attributes().poise.points == 0 && can_be_pulled(victim);
  } else {
    known->is_pulled = false;
  }
  if (type.harmless) {
    post(ctx, {.target = victim.id,
               .effect = type.applies,
               .source = projectile.source,
               .origin = origin,
               .is_placed = is_placed,
               .aim = {.direction = projectile.heading},
               .hit = hit_by(projectile.source)});
  } else {
    const Attack& attack = add_attack(ctx, {.source = projectile.source,
                                            .origin = origin,
                                            .thrust = thrust,
                                            .projectile = projectile.type,
                                            .thing = projectile.id,
                                            .falloff = falloff_at(type, distance),
                                            .is_placed = is_placed});
    add_contact(ctx, attack, type.properties, hit.place, hit.part, impact);
  }
  return defence;
}

void find_path_hits(const TickContext& ctx, const Projectile& projectile, const Vec3& from, const Vec3& to,
                    Fixed starts, Fixed ends) {
  std::vector<PathHit>& path_hits = ctx.scratch.path_hits;
  path_hits.clear();
  const ProjectileType& type = type_of(ctx, projectile);
  const Capsule way{from, to, type.radius};
  const Fixed last = type.interval == zero ? zero : last_moment(type, projectile, ends);
  for_each_body_along(ctx, from, to, type.radius, projectile.rewind, [&](const Unit& unit) {
    if (!affects(ctx, projectile, unit)) return;
    const Victim* known = find_victim(projectile, unit.id);
    if (known != nullptr && (type.interval == zero || known->due() == zero || known->due() >= last)) return;
    const PathSweep sweep(ctx, projectile, unit, way, starts, ends);
    const auto first = sweep.first_touch();
    if (!first) return;
    PathHit hit{first->share, ctx.world.tie_break(unit.id), ctx.place_of(unit), lerp(starts, ends, first->share),
                first->part};
    if (known == nullptr) path_hits.push_back(hit);
    if (type.interval == zero) return;

    for (Fixed due = known != nullptr ? known->due() : hit.moment + type.interval; due < last;
         due = hit.moment + type.interval) {
      const auto further = sweep.first_touch(share_of((due - starts).raw, (ends - starts).raw));
      if (!further) return;
      hit.share = further->share;
      hit.part = further->part;
      hit.moment = std::max(due, lerp(starts, ends, hit.share));
      path_hits.push_back(hit);
    }
  });
  std::ranges::sort(path_hits, {}, [](const PathHit& hit) {
    return std::tuple{hit.share.raw, hit.tie_break, hit.moment.raw};
  });
}

Impact impact_on(const TickContext& ctx, const Projectile& projectile, const Unit& victim, Fixed moment) {
  const Vec3& at = projectile.position;
  const Target body = target_of(ctx, victim, projectile.rewind);
  Vec3 core = nearest_on_axis(UprightCapsule{lerp(body.from, body.to, moment), body.radius, body.height}, at);
  Fixed radius = body.radius;
  if (ctx.type_of(victim).has_hurtboxes()) {
    std::optional<Fixed> least;
    posed_body_of(ctx, victim, projectile.rewind, body).for_each_capsule(moment, [&](const Capsule& capsule) {
      const Vec3 nearest = nearest_on_axis(capsule, at);
      const Fixed gap = length(at - nearest) - capsule.radius;
      if (!least || gap < *least) std::tie(least, core, radius) = std::tuple{gap, nearest, capsule.radius};
    });
  }
  const Vec3 normal = within(at - core, millimetres(1)) ? -projectile.heading : normalized(at - core);
  return {moment, core + normal * radius, normal, radius};
}

}  // namespace riposte::sim
