#pragma once

#include <optional>

#include "sim/collision/stretch.hpp"
#include "sim/state/unit.hpp"

namespace riposte::sim {

/// One hurtbox through a stretch of a tick. It lasts only as long as the call that it is given to.
struct MovingHurtbox {
  const Path* path = nullptr;  ///< Of its unit.
  Stretch stretch;
  Fixed radius;
  const Part* part = nullptr;

  /// In the world.
  Pose pose_at(Fixed moment) const;

  /// No point of it moves further than this from one moment to another, beside going along its unit's path.
  Fixed travel(Fixed from, Fixed until) const;
};

/// The hurtboxes of a unit that has any, through one tick.
class PosedBody {
 public:
  /// `unit` and `definitions` must outlive it. Only its parts' damage is read from the unit.
  PosedBody(const Unit& unit, const Definitions& definitions, const Path& path, StateIndex state, const Clock& clock,
            Fixed crouch_depth);

  /// None is ever further than this from the unit's axis.
  Fixed reach() const { return set_->reach; }

  /// Calls `visit(moving)` for each stretch of each hurtbox that has not broken off. First it asks
  /// `may_touch(from, to, radius)` of an upright cylinder that holds the hurtbox through the tick.
  template <class Filter, class Visit>
  void for_each_hurtbox(const Filter& may_touch, const Visit& visit) const {
    const Rotation facing = rotation(path_.from_yaw + path_.turn / 2);
    const Fixed half_turned = path_.turn == Angle{} ? zero : radians(abs(path_.turn)) / 2;
    for (const Hurtbox& box : set_->boxes) {
      const Vec3 centre = rotated(box.centre, facing);
      const Fixed radius = box.extent + Path{{}, box.centre}.ground_covered() * half_turned;
      if (!may_touch(path_.from + centre, path_.to + centre, radius)) continue;
      const Part* part = type_->find_part(box.part);
      if (part != nullptr && part->when_broken == Breaking::gone && is_broken(*unit_, *part)) continue;
      const Track& track = definitions_->tracks[box.track];
      if (box.is_still) {
        Fixed thickness = box.radius;
        const Arc arc = crouch_depth_ == zero ? track.arcs.front() : crouched(track.keys.front(), thickness);
        visit(MovingHurtbox{&path_, {&arc, zero, zero, zero, one}, thickness, part});
        continue;
      }
      for_each_stretch(track, clock_, clock_.before, clock_.after, true, [&](const Stretch& stretch) {
        if (stretch.from_moment < stretch.to_moment) visit(MovingHurtbox{&path_, stretch, box.radius, part});
      });
    }
  }

  /// Calls `visit(capsule)` for each, where it is in the world at `moment`.
  template <class Visit>
  void for_each_capsule(Fixed moment, const Visit& visit) const {
    for_each_hurtbox([](const Vec3&, const Vec3&, Fixed) { return true; },
                     [&](const MovingHurtbox& moving) {
                       if (!moving.stretch.meets(moment, moment)) return;
                       const Pose pose = moving.pose_at(moment);
                       visit(Capsule{pose.base, pose.tip(), moving.radius});
                     });
  }

 private:
  Arc crouched(TrackKey key, Fixed& radius) const;

  const Unit* unit_;
  const Definitions* definitions_;
  const UnitType* type_;
  const HurtboxSet* set_;
  Path path_;
  Clock clock_;
  Fixed crouch_depth_;
};

}  // namespace riposte::sim
