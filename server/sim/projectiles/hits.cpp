#include "sim/collision/pose_history.hpp"
#include "sim/combat/stances.hpp"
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
std::vector<Victim> spare_list(const Turn& turn) {
  std::vector<Victim> list;
  if (auto& spare = turn.scratch.spare_lists; !spare.empty()) {
    list = std::move(spare.back());
    spare.pop_back();
  }
  list.reserve(16);
  return list;
}

}  // namespace

bool can_touch(const Turn& turn, const Projectile& projectile, const Unit& unit) {
  const ProjectileType& type = type_of(turn, projectile);
  const Source& source = projectile.source;
  if (!unit.alive() || std::ranges::binary_search(projectile.victims, unit.id, {}, &Victim::unit)) return false;
  if (type.affects == Side::enemies)
    return is_target(turn, source, unit) && (!type.harmless || unit.team != source.team);
  const bool is_ally = unit.team == source.team;
  // A missile starts inside its owner, so only an area takes that in.
  if ((type.affects == Side::allies && !is_ally) || (unit.id == source.unit && !type.is_area())) return false;
  return (is_ally && type.harmless) || open_stance(turn, unit, WindowKind::invulnerable) == nullptr;
}

std::optional<Defence> touch(const Turn& turn, Projectile& projectile, const Unit& victim, const Impact& impact,
                             Fixed distance) {
  const ProjectileType& type = type_of(turn, projectile);
  if (projectile.victims.size() >= max_projectile_victims || turn.scratch.contacts.size() >= max_touches) {
    turn.lose(Pool::touches);
    return std::nullopt;
  }
  // What flies comes from the way that it flies, wherever on the body it lands.
  const Vec3 thrust = normalized(flat(projectile.heading));
  const Vec3 origin =
      type.is_area() ? projectile.position : victim.position - thrust * std::clamp(projectile.flown, one, world_reach);
  const Defence defence = type.harmless ? Defence::none : defence_of(turn, victim, type.blow, origin);
  const bool pulls = type.pulls && defence == Defence::none;
  const Target body = target_of(turn, victim, projectile.rewind);
  if (projectile.victims.capacity() == 0) projectile.victims = spare_list(turn);
  projectile.victims.insert(std::ranges::lower_bound(projectile.victims, victim.id, {}, &Victim::unit),
                            {victim.id, type.interval, pulls,
                             pulls ? flat(lerp(body.from, body.to, impact.moment) - projectile.position) : Vec3{}});
  if (type.harmless) {
    post(turn, {.target = victim.id,
                .effect = type.applies,
                .source = projectile.source,
                .origin = origin,
                .aim = {.direction = projectile.heading}});
  } else {
    turn.scratch.contacts.push_back({.victim = turn.place_of(victim),
                                     .blow = &type.blow,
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

void find_brushes(const Turn& turn, const Projectile& projectile, const Vec3& from, const Vec3& to, Fixed starts,
                  Fixed ends) {
  std::vector<Brush>& brushes = turn.scratch.brushes;
  brushes.clear();
  const Fixed radius = type_of(turn, projectile).radius;
  const Vec3 half = flat(to - from) * Fixed::ratio(1, 2);
  for_each_body_near(turn, from + half, length(half) + radius, projectile.rewind, [&](const Unit& unit) {
    const Target body = target_of(turn, unit, projectile.rewind);
    const Capsule path{from - lerp(body.from, body.to, starts), to - lerp(body.from, body.to, ends), radius};
    const auto share = first_touch(path, {{}, body.radius, body.height});
    if (share && can_touch(turn, projectile, unit))
      brushes.push_back({*share, turn.world.lot(unit.id), turn.place_of(unit)});
  });
  std::ranges::sort(brushes, {}, [](const Brush& brush) { return std::pair{brush.share.raw, brush.lot}; });
}

Impact impact_on(const Turn& turn, const Projectile& projectile, const Unit& victim, Fixed moment) {
  const Vec3& at = projectile.position;
  const Target body = target_of(turn, victim, projectile.rewind);
  const Vec3 core = nearest_on_axis({lerp(body.from, body.to, moment), body.radius, body.height}, at);
  const Vec3 normal = within(at - core, millimetres(1)) ? -projectile.heading : normalized(at - core);
  return {moment, core + normal * body.radius, normal};
}

}  // namespace riposte::sim
