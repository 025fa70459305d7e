#include <utility>

#include "sim/abilities/targeting.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/combat/senses.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// How far short of a wall a projectile stops, so that a bounce or a splash starts in the open.
constexpr Fixed wall_clearance = millimetres(2);

/// Metres a second. A slower rebound from the ground would rise by a few centimetres, so the missile lies still
/// instead.
constexpr Fixed least_rebound = one;

/// One tick of a missile or a hitscan, as straight legs. Each leg but the last uses up a bounce or a chain.
///
/// Progress runs from 0 to 1. For a missile it is the moment in the tick. For a hitscan it is a share of its range, and
/// every body is where the tick leaves it.
class Flight {
 public:
  Flight(const TickContext& ctx, Projectile& projectile, const FlightSegment& segment)
      : ctx_(ctx), it_(projectile), type_(type_of(ctx, projectile)), segment_(segment) {}

  void run() {
    while (run_leg()) {
      // `find_clashes` has looked only at the first leg.
      const Vec3 to = it_.position + segment_.way * (segment_.until - progress_);
      if (const auto share = find_screen(ctx_, it_, to))
        segment_ = {segment_.way, lerp(progress_, segment_.until, *share), ImpactKind::clashed};
    }
  }

 private:
  bool is_instant() const { return type_.kind == ProjectileKind::hitscan; }
  Fixed moment_at(Fixed progress) const { return is_instant() ? one : progress; }

  /// Whether there is another.
  bool run_leg() {
    from_ = it_.position;
    to_ = from_ + segment_.way * (segment_.until - progress_);
    starts_ = progress_;
    flown_ = it_.flown;
    const RayHit wall = first_wall(ctx_, it_, to_).value_or(RayHit{one * 2});
    find_path_hits(ctx_, it_, from_, to_, moment_at(starts_), moment_at(segment_.until));
    for (const PathHit& hit : ctx_.scratch.path_hits) {
      if (hit.share > wall.share) break;
      go_to(hit.share);
      if (const Next next = meet(hit); next != Next::same_leg) return next == Next::new_leg;
    }
    if (wall.share <= one) {
      go_to(wall.share);
      it_.position = it_.position - limited(it_.position - from_, wall_clearance);
      return meet_wall(wall);
    }
    go_to(one);
    if (segment_.outcome != ImpactKind::expired || is_instant()) end(ctx_, it_, segment_.outcome);
    return false;
  }

  void go_to(Fixed share) {
    it_.position = lerp(from_, to_, share);
    it_.flown = std::min(flown_ + length(to_ - from_) * share, world_reach * 4);
    progress_ = lerp(starts_, segment_.until, share);
  }

  enum class Next : std::uint8_t { same_leg, new_leg, rest };

  Next meet(const PathHit& hit) {
    const Unit& victim = ctx_.world.units[hit.place];
    const Impact impact = impact_on(ctx_, it_, victim, moment_at(progress_));
    if (!ctx_.collision.is_clear(it_.position, impact.point - impact.normal * wall_clearance)) return Next::same_leg;
    const auto defence = touch(ctx_, it_, hit, impact, it_.flown);
    if (!defence) return Next::same_leg;
    if (*defence == Defence::parried && type_.reflectable) return reflect(victim, impact.normal);
    if (*defence == Defence::none) {
      if (chain(victim, impact.normal)) return Next::new_leg;
      if (passes_everyone(type_, it_)) return Next::same_leg;
      if (it_.pierced < type_.pierce) {
        ++it_.pierced;
        return Next::same_leg;
      }
    }
    stop(impact.normal, *defence == Defence::none ? &victim : nullptr, victim.id);
    return Next::rest;
  }

  /// It becomes the parrier's, and from the next tick flies back at whoever sent it.
  Next reflect(const Unit& parrier, const Vec3& normal) {
    const Unit* sender = ctx_.living(it_.source.unit);
    const Vec3 back = sender == nullptr ? Vec3{} : direction_to_hit(ctx_, type_, it_.position, chest_of(ctx_, *sender));
    report(ctx_, it_, ImpactKind::reflected, normal, parrier.id);
    it_.victims.clear();
    it_ = {.id = it_.id,
           .type = it_.type,
           .source = it_.source,
           .stage = Stage::flying,
           .position = it_.position,
           .heading = back == Vec3{} ? -it_.heading : back,
           .speed = type_.gravity == zero ? it_.speed : type_.speed,
           .squeeze = it_.squeeze,
           .target = it_.source.unit,
           .victims = std::move(it_.victims)};
    it_.source.unit = parrier.id;
    it_.source.team = parrier.team;
    return Next::rest;
  }

  /// Each link has the whole of a lifetime, or of a range.
  bool chain(const Unit& victim, const Vec3& normal) {
    const Unit* next = it_.chained < type_.chains && it_.stage == Stage::flying ? seek(ctx_, it_) : nullptr;
    const Vec3 heading = next == nullptr ? Vec3{} : normalized(chest_of(ctx_, *next) - it_.position);
    if (next == nullptr || heading == Vec3{}) return false;
    report(ctx_, it_, ImpactKind::chained, normal, victim.id);
    ++it_.chained;
    it_.age = 1;
    it_.rewind = 0;  // No player aimed this link.
    it_.target = next->id;
    it_.heading = heading;
    segment_ = {heading * length(segment_.way)};
    if (is_instant()) progress_ = zero;
    return true;
  }

  bool meet_wall(const RayHit& wall) {
    const Vec3& normal = wall.normal;
    const Vec3 on_wall = it_.position - ctx_.arena.on_plane(normal) * wall.standoff;
    const auto mirrored = [&](const Vec3& v) {
      return ctx_.arena.on_plane(v - normal * (std::min(zero, dot(v, normal)) * 2));
    };
    // Its speed already has this whole tick's fall in it, and the part still to come is not mirrored.
    const bool falls = !is_instant() && it_.chained == 0 && type_.gravity != zero;
    const Vec3 fall{.y = falls ? type_.gravity * pace_of(ctx_) * (one - progress_) : zero};
    const Vec3 rebound =
        is_instant() ? mirrored(segment_.way) : mirrored(it_.heading * it_.speed + fall) * type_.bounciness;
    const bool settles = falls && type_.bounces > 0 && type_.bounciness < one && type_.return_after == 0;
    if (settles && normal.y >= least_ground_upward && dot(rebound, normal) < least_rebound) {
      come_to_rest(normal);
      return false;
    }
    if (it_.bounced >= type_.bounces || it_.stage != Stage::flying) {
      if (!turns_back()) it_.position = on_wall;
      stop(normal, nullptr, UnitId::none);
      return false;
    }
    ++it_.bounced;
    const Vec3 centre = std::exchange(it_.position, on_wall);
    report(ctx_, it_, ImpactKind::bounced, normal);
    it_.position = centre;
    if (rebound != fall) it_.heading = normalized(rebound - fall);
    if (is_instant()) {
      segment_ = {rebound};
    } else {
      it_.speed = std::min(length(rebound - fall), max_fall_speed);
      segment_ = {way_between(ctx_, rebound, rebound - fall), std::min(one, life_left(type_, it_))};
    }
    return true;
  }

  bool turns_back() const { return type_.return_after > 0 && it_.stage == Stage::flying; }

  /// It lies there for the rest of its lifetime.
  void come_to_rest(const Vec3& normal) {
    if (it_.age >= type_.lifetime) return end(ctx_, it_, ImpactKind::expired);
    stick(normal, UnitId::none, type_.lifetime - it_.age);
  }

  void stick(const Vec3& normal, UnitId host, Ticks ticks) {
    report(ctx_, it_, ImpactKind::stuck, normal, host);
    it_.stage = Stage::stuck;
    it_.wait = ticks;
    it_.speed = zero;
    it_.target = host;
    it_.victims.clear();
  }

  /// It sticks only to a wall, or to a `host` that it has hit.
  void stop(const Vec3& normal, const Unit* host, UnitId other) {
    if (turns_back()) return turn_back(ctx_, it_);
    if (type_.stick == 0 || (host == nullptr && other != UnitId::none))
      return end(ctx_, it_, other == UnitId::none ? ImpactKind::wall : ImpactKind::unit, normal, other);
    stick(normal, other, type_.stick);
    if (host == nullptr) return;
    const Target path = target_of(ctx_, *host, it_.rewind);
    it_.offset = it_.position - lerp(path.from, path.to, moment_at(progress_));
    it_.position = host->position + it_.offset;
  }

  const TickContext& ctx_;
  Projectile& it_;
  const ProjectileType& type_;
  FlightSegment segment_;
  Fixed progress_;
  // The leg under way:
  Vec3 from_;
  Vec3 to_;
  Fixed starts_;
  Fixed flown_;
};

}  // namespace

void fly(const TickContext& ctx, Projectile& projectile, const FlightSegment& segment) {
  Flight(ctx, projectile, segment).run();
}

void turn_back(const TickContext& ctx, Projectile& projectile) {
  report(ctx, projectile, ImpactKind::returned);
  projectile.stage = Stage::returning;
  projectile.heading = -projectile.heading;
  projectile.speed = std::max(projectile.speed, type_of(ctx, projectile).speed);
  // One that it is still inside would be hit again at once.
  const Fixed radius = type_of(ctx, projectile).radius;
  std::erase_if(projectile.victims, [&](const Victim& victim) {
    const Unit* unit = ctx.world.find(victim.unit);
    if (unit == nullptr) return true;
    const Fixed near =
        radius + ctx.type_of(*unit).radius + ctx.scratch_of(*unit).path.ground_covered() + millimetres(10);
    return !victim.is_pulled && !within(flat(unit->position - projectile.position), near);
  });
}

}  // namespace riposte::sim
