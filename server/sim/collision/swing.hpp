#pragma once

#include <optional>
#include <vector>

#include "core/capsule.hpp"
#include "sim/collision/collision_world.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::sim {

/// How a unit moved during one tick: in a line, turning at a constant rate.
struct Path {
  Vec3 from;
  Vec3 to;
  Angle from_yaw;
  Angle turn;

  /// At least its length on the ground, without a root.
  Fixed ground_covered() const { return abs(to.x - from.x) + abs(to.z - from.z); }
};

/// A body in motion.
struct Target {
  Vec3 from;
  Vec3 to;
  Fixed radius;
  Fixed height;
};

/// How a state's clock ran during one tick.
struct Clock {
  StateTime before = 0;
  StateTime speed = 0;  ///< What a whole tick adds.
  StateTime after = 0;  ///< Short of that if it reached the end of its pass.
  Ticks state_ticks = 0;
};

struct Impact {
  Fixed moment;  ///< A share of the tick.
  Vec3 point;
  Vec3 normal;  ///< Out of the target.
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

 private:
  /// A stretch of the tick during which the blade follows one arc at an even pace.
  struct Stretch {
    const Arc* arc = nullptr;
    Fixed from_share;  ///< Of the arc.
    Fixed to_share;
    Fixed from_moment;  ///< Of the tick.
    Fixed to_moment;
  };

  /// The hitbox and the target at one moment, in the attacker's own space. There the target is still upright, and all
  /// numbers are small.
  struct Sample {
    Fixed moment;
    Rotation facing;
    Closest closest;
    Fixed gap;
  };

  Sample sample(const Stretch& stretch, std::int64_t step, const Target& target) const;
  std::optional<Impact> impact_of(const Sample& touch, const Target& target) const;
  std::optional<Impact> first_contact(const Stretch& stretch, const Target& target, Fixed drift) const;

  std::vector<Stretch> stretches_;
  const Hitbox* hitbox_ = nullptr;
  const CollisionWorld* collision_ = nullptr;
  Path attacker_;
  Capsule spine_;    ///< The attacker's body, in its own space.
  Rotation facing_;  ///< At the start of the tick.
};

}  // namespace riposte::sim
