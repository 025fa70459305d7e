#include "sim/collision/hurtboxes.hpp"

namespace riposte::sim {

Pose MovingHurtbox::pose_at(Fixed moment) const {
  const Pose own =
      stretch.arc->pose(stretch.from_share == stretch.to_share ? stretch.to_share : stretch.share_at(moment));
  const Rotation facing = rotation(path->from_yaw + path->turn * moment);
  return {lerp(path->from, path->to, moment) + rotated(own.base, facing), rotated(own.direction, facing), own.length};
}

Fixed MovingHurtbox::travel(Fixed from, Fixed until) const {
  const Stretch some = stretch.during(from, until);
  const Fixed turned = path->turn == Angle{} ? zero : radians(abs(path->turn)) * (some.to_moment - some.from_moment);
  return stretch.arc->travel() * (some.to_share - some.from_share) + stretch.arc->reach() * turned;
}

PosedBody::PosedBody(const Unit& unit, const Definitions& definitions, const Path& path, StateIndex state,
                     const Clock& clock, Fixed crouch_depth)
    : unit_(&unit),
      definitions_(&definitions),
      type_(&definitions.unit_types[unit.type]),
      set_(&type_->hurtboxes_in(state)),
      path_(path),
      clock_(clock),
      crouch_depth_(crouch_depth) {}

/// The top of each end comes down in step with the top of the body, so what passes over one passes over the other.
/// One that would then be lower than it is wide narrows, as the body does.
Arc PosedBody::crouched(TrackKey key, Fixed& radius) const {
  const Fixed share = one - crouch_depth_ / std::max(type_->height, crouch_depth_);
  const Fixed full = radius;
  radius = std::clamp((std::max(key.base.y, key.tip.y) + full) * share / 2, zero, full);
  for (Fixed* y : {&key.base.y, &key.tip.y}) *y = std::max(std::min(*y, radius), (*y + full) * share - radius);
  return {key, key};
}

}  // namespace riposte::sim
