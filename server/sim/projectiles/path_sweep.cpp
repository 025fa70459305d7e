#include "sim/projectiles/path_sweep.hpp"

#include <utility>

#include "sim/collision/advancement.hpp"
#include "sim/combat/open_windows.hpp"

namespace riposte::sim {

Fixed distance_to_shape(const ProjectileType& type, const Vec3& point) {
  if (type.shape == AreaShape::sphere) return length(point) - type.radius;
  Vec3 outside{abs(point.x), std::max(zero, abs(point.y) - type.half_height), point.z};
  if (type.shape == AreaShape::box) {
    outside.x = std::max(zero, outside.x - type.half_width);
    outside.z -= std::clamp(outside.z, zero, type.length);
  } else if (const Vec3 side = forward(type.half_arc); heading(outside) <= type.half_arc) {
    outside = {zero, outside.y, std::max(zero, length(flat(outside)) - type.length)};
  } else {
    outside = outside - side * std::clamp(dot(outside, side), zero, type.length);
  }
  return length(outside);
}

PathSweep::PathSweep(const TickContext& ctx, const Projectile& projectile, const Unit& unit, const Capsule& way,
                     Fixed starts, Fixed ends)
    : ctx_(ctx),
      projectile_(projectile),
      type_(ctx.definitions.projectiles[projectile.type]),
      unit_(unit),
      way_(way),
      starts_(starts),
      ends_(ends),
      body_(target_of(ctx, unit, projectile.rewind)),
      relative_{way.base - lerp(body_.from, body_.to, starts), way.tip - lerp(body_.from, body_.to, ends), way.radius} {
}

/// With the projectile at `share` of its way.
Fixed PathSweep::gap_to(const Capsule& capsule, Fixed share) const {
  const Vec3 at = lerp(way_.base, way_.tip, share);
  const Vec3 nearest = nearest_on_axis(capsule, at);
  if (type_.shape == AreaShape::sphere) return length(nearest - at) - way_.radius - capsule.radius;
  // Cones and boxes are level, so for an upright capsule the nearest point is all there is to try.
  const Rotation facing = rotation(heading(projectile_.heading));
  const auto distance_to = [&](const Vec3& point) { return distance_to_shape(type_, unrotated(point - at, facing)); };
  Fixed least = distance_to(nearest);
  constexpr std::int64_t points = 16;
  for (std::int64_t i = 0; i <= points && flat(capsule.tip - capsule.base) != Vec3{}; ++i)
    least = std::min(least, distance_to(lerp(capsule.base, capsule.tip, Fixed::ratio(i, points))));
  return least - capsule.radius;
}

/// From one share of the way until another. The capsule moves by no more than `moved`, beside going with its unit.
template <class CapsuleAt>
std::optional<Fixed> PathSweep::advance(Fixed from, Fixed until, Fixed moved, const CapsuleAt& capsule_at) const {
  struct Sample {
    Fixed share;
    Fixed gap;
  };
  const auto sample = [&](Fixed progress) {
    const Fixed share = lerp(from, until, progress);
    return Sample{share, gap_to(capsule_at(moment_at(share)), share)};
  };
  return advance_to_touch(length(relative_.tip - relative_.base) * (until - from) + moved, sample,
                          [](const Sample& touch) { return std::optional(touch.share); });
}

std::optional<PathSweep::Touch> PathSweep::touch_on_hurtboxes(Fixed passed) const {
  const auto passes_near = [&](const Vec3& from, const Vec3& to, Fixed radius) {
    const Capsule from_above{flat(way_.base - lerp(from, to, starts_)), flat(way_.tip - lerp(from, to, ends_))};
    return ctx_.scratch.brute_force || within(nearest_on_axis(from_above, {}), radius + way_.radius + millimetres(1));
  };
  const UnitType& type = ctx_.type_of(unit_);
  if (!passes_near(body_.from, body_.to, type.radius + type.overhang)) return std::nullopt;

  const auto share_at = [&](Fixed moment) { return share_of((moment - starts_).raw, (ends_ - starts_).raw); };
  std::optional<Touch> first;
  posed_body_of(ctx_, unit_, projectile_.rewind, body_).for_each_hurtbox(passes_near, [&](const MovingHurtbox& moving) {
    if (!moving.stretch.meets(starts_, ends_) || passes_through(type_.properties, unit_, moving.part)) return;
    const Fixed from = std::max(passed, share_at(moving.stretch.from_moment));
    const Fixed until =
        std::min(first ? first->share : one, starts_ == ends_ ? one : share_at(moving.stretch.to_moment));
    if (from > until) return;
    // A hitscan, and an AI's look at where a missile is going, take no time, and so ask for one moment throughout.
    std::optional<Fixed> posed_at;
    Capsule posed;
    const auto share = advance(from, until, moving.travel(moment_at(from), moment_at(until)), [&](Fixed moment) {
      if (std::exchange(posed_at, moment) == moment) return posed;
      const Pose pose = moving.pose_at(moment);
      return posed = {pose.base, pose.tip(), moving.radius};
    });
    if (share && (!first || *share < first->share)) first = Touch{*share, type_.is_area() ? nullptr : moving.part};
  });
  return first;
}

std::optional<PathSweep::Touch> PathSweep::first_touch(Fixed passed) const {
  if (ctx_.type_of(unit_).has_hurtboxes()) return touch_on_hurtboxes(passed);
  const Capsule rest{passed == zero ? relative_.base : lerp(relative_.base, relative_.tip, passed), relative_.tip,
                     way_.radius};
  std::optional<Fixed> share = riposte::first_touch(rest, {{}, body_.radius, body_.height});
  if (share && passed != zero) share = lerp(passed, one, *share);
  if (share && type_.shape != AreaShape::sphere) {
    share = advance(*share, one, zero, [&](Fixed moment) {
      return to_capsule({lerp(body_.from, body_.to, moment), body_.radius, body_.height});
    });
  }
  return share ? std::optional(Touch{*share}) : std::nullopt;
}

}  // namespace riposte::sim
