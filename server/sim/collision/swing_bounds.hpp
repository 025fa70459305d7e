#pragma once

#include "sim/collision/swing.hpp"

namespace riposte::sim {

/// The ground that one hitbox passes over in one tick, or a little more. It rules out most of the targets within a
/// blade's reach for a small part of what a Swing would take, and never one that a Swing would touch.
class SwingBounds {
 public:
  /// As for a Swing. `attacker` must outlive it.
  SwingBounds(const Hitbox& hitbox, const Track& track, const Clock& clock, const Path& attacker)
      : attacker_(attacker),
        strip_(track.strip(std::max(hitbox.window.opens(), clock.before), std::min(hitbox.window.closes, clock.after),
                           clock.state_ticks)),
        facing_(rotation(attacker.from_yaw + attacker.turn / 2)),
        half_turned_(attacker.turn == Angle{} ? zero : radians(abs(attacker.turn)) / 2) {
    strip_.width += hitbox.radius;
  }

  /// It looks at the middle of the tick, and allows for how far the target moves round the attacker either side of
  /// that.
  bool may_touch(const Target& target) const {
    const Vec3 from = target.from - attacker_.from;
    const Vec3 to = target.to - attacker_.to;
    const Vec3 middle{(from.x + to.x) / 2, zero, (from.z + to.z) / 2};
    const Fixed drift = Path{from, to}.ground_covered() / 2 + Path{{}, middle}.ground_covered() * half_turned_;
    return strip_.comes_within(target.radius + drift, unrotated(middle, facing_));
  }

 private:
  const Path& attacker_;
  SweptStrip strip_;
  Rotation facing_;
  Fixed half_turned_;  ///< In radians.
};

}  // namespace riposte::sim
