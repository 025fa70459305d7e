#include <tuple>

#include "sim/abilities/targeting.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// An area spreads from as high as this above its centre too, so that a step or a kerb beside it is no cover.
constexpr Fixed spill_height = millimetres(500);
/// How far inside a body its outline is taken, and how far above the ground an area's centre.
constexpr Fixed margin = millimetres(10);

/// Whether any of the body's outline can be seen from `eye`: its top, its bottom, and five points across at each of
/// five heights.
bool shows_from(const CollisionWorld& world, const Vec3& eye, const UprightCapsule& body) {
  const auto shows = [&](const Vec3& point) { return !world.first_wall(eye, point); };
  const Capsule axis = to_capsule(body);
  const Fixed radius = std::max(zero, body.radius - margin);
  if (shows(axis.tip + Vec3{.y = radius}) || shows(axis.base - Vec3{.y = radius})) return true;
  const Vec3 ahead = normalized(flat(body.feet - eye));
  const Vec3 aside = world.arena.on_plane(Vec3{ahead.z, zero, -ahead.x} * radius);
  for (int up = 4; up >= 0; --up) {
    const Vec3 middle = lerp(axis.base, axis.tip, Fixed::ratio(up, 4));
    for (const int across : {0, -2, 2, -1, 1}) {
      if (shows(middle + aside * Fixed::ratio(across, 2))) return true;
    }
  }
  return false;
}

/// Of a hurtbox, it looks for a ball at each end and in the middle.
bool is_hidden(const TickContext& ctx, const Projectile& area, const Unit& victim, Fixed moment) {
  if (!ctx.arena.has_obstacles()) return false;
  const Vec3 low = area.position + Vec3{.y = margin};
  const Vec3 highest = low + Vec3{.y = std::min(spill_height, type_of(ctx, area).radius)};
  const auto ceiling = ctx.collision.first_wall(low, highest);
  const Vec3 high = ceiling ? lerp(low, highest, ceiling->share) - Vec3{.y = margin} : highest;
  const auto shows = [&](const UprightCapsule& body) {
    return shows_from(ctx.collision, high, body) || shows_from(ctx.collision, area.position, body);
  };
  const Target target = target_of(ctx, victim, area.rewind);
  if (!ctx.type_of(victim).has_hurtboxes())
    return !shows({lerp(target.from, target.to, moment), target.radius, target.height});
  bool is_seen = false;
  posed_body_of(ctx, victim, area.rewind, target).for_each_capsule(moment, [&](const Capsule& capsule) {
    for (const Vec3& centre : {capsule.tip, capsule.base, lerp(capsule.base, capsule.tip, one / 2)})
      is_seen = is_seen || shows({centre - Vec3{.y = capsule.radius}, capsule.radius, capsule.radius * 2});
  });
  return !is_seen;
}

}  // namespace

/// It touches all who are in it at any moment of the tick, and whom walls do not wholly hide. If the skill has a
/// `hit_max`, it has room for that many at a time, the nearest first.
void spread(const TickContext& ctx, Projectile& area, const FlightSegment& segment) {
  const Vec3 from = area.position;
  const Vec3 to = from + segment.way * segment.until;
  find_path_hits(ctx, area, from, to, zero, segment.until);
  std::vector<PathHit>& path_hits = ctx.scratch.path_hits;
  std::ranges::sort(path_hits, {}, [&](const PathHit& hit) {
    return std::tuple{length_squared(ctx.world.units[hit.place].position - to), hit.tie_break, hit.moment};
  });
  const auto keeps_its_place = [](const Victim& victim) { return victim.again_in > 0 || victim.again_at == zero; };
  std::int64_t room = ctx.definitions.skills[area.source.skill].hit_max.value_or(max_units) -
                      std::ranges::count_if(area.victims, keeps_its_place);
  const Unit* last_touched = nullptr;
  for (const PathHit& hit : path_hits) {
    const Unit& victim = ctx.world.units[hit.place];
    const Victim* known = find_victim(area, victim.id);
    const bool has_place = &victim == last_touched || (known != nullptr && keeps_its_place(*known));
    if (!has_place && room <= 0) continue;
    area.position = lerp(from, to, hit.share);
    const Impact impact = impact_on(ctx, area, victim, segment.until * hit.share);
    if (is_hidden(ctx, area, victim, impact.moment)) continue;
    const Vec3 core = impact.point - impact.normal * impact.depth;
    touch(ctx, area, hit, impact, length(core - area.position) - impact.depth);
    if (!has_place) --room;
    last_touched = &victim;
  }
  area.position = in_reach(to);
  if (segment.outcome == ImpactKind::clashed) end(ctx, area, segment.outcome);
}

}  // namespace riposte::sim
