#pragma once

#include <optional>
#include <vector>

#include "sim/definitions.hpp"

namespace riposte::sim {

/// How a unit moved during one tick: in a line, turning at a constant rate.
struct Path {
  Vec3 from;
  Vec3 to;
  Angle from_yaw;
  Angle turn;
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
  StateTime speed = 0;  ///< What a whole tick adds. The clock may reach its end sooner.
  Ticks state_ticks = 0;
};

/// One hitbox's motion during one tick, which can be tested against any number of targets.
class Swing {
 public:
  /// The hitbox's window must be open on this tick. `track` must outlive the swing.
  void begin(const Hitbox& hitbox, const Track& track, const Clock& clock, const Path& attacker);

  /// The share of the tick at which the blade first touches `target`. An overlap of 5 mm is always found, and a gap
  /// is never taken for a touch.
  std::optional<Fixed> first_contact(const Target& target) const;

 private:
  /// A stretch of the tick during which the blade follows one arc at an even pace.
  struct Stretch {
    const Arc* arc = nullptr;
    Fixed from_share;  ///< Of the arc.
    Fixed to_share;
    Fixed from_moment;  ///< Of the tick.
    Fixed to_moment;
  };

  Fixed gap_at(const Stretch& stretch, Fixed progress, const Target& target) const;
  std::optional<Fixed> first_contact(const Stretch& stretch, const Target& target, Fixed drift) const;

  std::vector<Stretch> stretches_;
  Path attacker_;
  Rotation facing_;  ///< At the start of the tick.
  Fixed radius_;
};

}  // namespace riposte::sim
