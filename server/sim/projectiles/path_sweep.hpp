#pragma once

#include <optional>

#include "sim/collision/pose_history.hpp"

namespace riposte::sim {

/// How far `point` is outside a cone, a box or a sphere that lies at the origin and points along +z. Inside, it is 0 or
/// less.
Fixed distance_to_shape(const ProjectileType& type, const Vec3& point);

/// A projectile's straight way through part of a tick, against one unit's body or hurtboxes.
class PathSweep {
 public:
  struct Touch {
    Fixed share;  ///< Of the way.
    const Part* part = nullptr;
  };

  /// That way takes it from the moment `starts` to the moment `ends`. All that it is given must outlive it.
  PathSweep(const TickContext& ctx, const Projectile& projectile, const Unit& unit, const Capsule& way, Fixed starts,
            Fixed ends);

  /// The first touch once it has gone the share `passed`. Against a hurtbox, or for a cone or a box, an overlap of
  /// under 5 mm may be missed. A cone or a box tries only 17 points along a hurtbox. An area names no part.
  std::optional<Touch> first_touch(Fixed passed = zero) const;

 private:
  std::optional<Touch> touch_on_hurtboxes(Fixed passed) const;
  Fixed gap_to(const Capsule& capsule, Fixed share) const;
  template <class CapsuleAt>
  std::optional<Fixed> advance(Fixed from, Fixed until, Fixed moved, const CapsuleAt& capsule_at) const;
  Fixed moment_at(Fixed share) const { return lerp(starts_, ends_, share); }

  const TickContext& ctx_;
  const Projectile& projectile_;
  const ProjectileType& type_;
  const Unit& unit_;
  const Capsule& way_;
  Fixed starts_;
  Fixed ends_;
  Target body_;
  Capsule relative_;  ///< The way, from the unit's feet.
};

}  // namespace riposte::sim
