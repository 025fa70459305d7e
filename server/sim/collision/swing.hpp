#pragma once

#include <optional>
#include <vector>

#include "core/capsule.hpp"
#include "sim/collision/collision_world.hpp"
#include "sim/collision/hurtboxes.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::sim {

/// A body in motion.
struct Target {
  Vec3 from;
  Vec3 to;
  Fixed radius;
  Fixed height;
};

struct Impact {
  Fixed moment;  ///< A share of the tick.
  Vec3 point;
  Vec3 normal;  ///< Out of the target.
  Fixed depth;  ///< From the point to the axis of what was touched.
};

/// One hitbox's motion during one tick, which can be tested against any number of targets.
class Swing {
 public:
  /// The hitbox's window must be open on this tick. It, `track` and `arena` must outlive the swing.
  void begin(const Hitbox& hitbox, const Track& track, const Clock& clock, const Path& attacker,
             const UprightCapsule& body, const CollisionWorld& collision);

  /// Where the hitbox first touches `target` with no wall between it and the attacker. In the open, an overlap of
  /// 5 mm is always found, and a gap is never taken for a touch. It looks from the moment `from` on.
  std::optional<Impact> first_contact(const Target& target, Fixed from = zero) const;

  /// Likewise for a hurtbox, up to the moment `until`.
  std::optional<Impact> first_contact(const MovingHurtbox& target, Fixed from, Fixed until) const;

 private:
  /// The hitbox and the target at one moment, in the attacker's own space. There all numbers are small.
  struct Sample {
    Fixed moment;
    Rotation facing;
    Closest closest;
    Fixed gap;
  };

  /// How the hitbox lies and the attacker faces at one moment, whatever the target.
  struct Stance {
    const Arc* arc = nullptr;
    Fixed share;
    Fixed moment;
    Pose pose;
    Rotation facing;
  };

  Stance stance_at(const Arc& arc, Fixed share, Fixed moment, bool is_opening) const;
  template <class ShapeAt>
  std::optional<Impact> sweep(const Stretch& stretch, Fixed radius, Fixed drift, Fixed moved,
                              const ShapeAt& shape_at) const;
  std::optional<Impact> impact_of(const Sample& touch, Fixed radius) const;

  std::vector<Stretch> stretches_;
  const Hitbox* hitbox_ = nullptr;
  const CollisionWorld* collision_ = nullptr;
  Path attacker_;
  Capsule spine_;           ///< The attacker's body, in its own space.
  Rotation facing_;         ///< At the start of the tick.
  mutable Stance opening_;  ///< The last that a sweep began with, as the next target's is likely to.
};

}  // namespace riposte::sim
