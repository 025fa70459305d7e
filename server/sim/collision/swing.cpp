#include "sim/collision/swing.hpp"

#include <algorithm>

#include "core/box.hpp"
#include "sim/collision/advancement.hpp"

namespace riposte::sim {
namespace {

Closest closest_points(const Pose& blade, const Pose& target) {
  const Vec3 apart = blade.base - target.base;
  const Fixed cosine = dot(blade.direction, target.direction);
  const Fixed on_blade = dot(blade.direction, apart);
  const Fixed on_target = dot(target.direction, apart);
  // Where the two lines come closest, and then the nearest to that on each segment in turn.
  const Fixed first = blade.length * share_of(product(cosine, on_target) - product(on_blade, one),
                                              product(std::max(zero, one - cosine * cosine), blade.length));
  const Fixed along_target = std::clamp(cosine * first + on_target, zero, target.length);
  const Fixed along_blade = std::clamp(cosine * along_target - on_blade, zero, blade.length);
  return {blade.base + blade.direction * along_blade, target.base + target.direction * along_target};
}

Closest closest_points(const Pose& blade, const UprightCapsule& target) {
  return closest_points(Capsule{blade.base, blade.tip(), {}}, target);
}

/// It is worked out in a space where the target stands upright.
Closest closest_points(const Box& box, const Pose& target) {
  const Vec3& up = target.direction;
  const Vec3 right = normalized(cross(up, abs(up.x) < one / 2 ? Vec3{.x = one} : Vec3{.z = one}));
  const Vec3 ahead = cross(right, up);
  const auto into = [&](const Vec3& v) { return Vec3{dot(v, right), dot(v, up), dot(v, ahead)}; };
  const auto back = [&](const Vec3& v) { return target.base + right * v.x + up * v.y + ahead * v.z; };
  const Box turned{into(box.centre - target.base), into(box.right), into(box.up), into(box.ahead), box.half_size};
  const Closest closest = closest_points(turned, UprightCapsule{{}, zero, target.length});
  return {back(closest.on_shape), back(closest.on_upright)};
}

/// `pose` is the arc's at `share`.
template <class Axis>
Closest closest_points(const Hitbox& hitbox, const Arc& arc, Fixed share, const Pose& pose, const Axis& target) {
  if (hitbox.shape != Shape::box)
    return closest_points(hitbox.shape == Shape::sphere ? Pose{pose.tip(), pose.direction, zero} : pose, target);
  const Vec3 edge = arc.edge(share);
  const Fixed half_length = pose.length / 2;
  return closest_points(Box{pose.base + pose.direction * half_length,
                            edge,
                            cross(pose.direction, edge),
                            pose.direction,
                            {hitbox.half_width, hitbox.half_height, half_length}},
                        target);
}

/// How far the hitbox's surface is from the points that `closest_points` gives.
Fixed padding_of(const Hitbox& hitbox) { return hitbox.shape == Shape::box ? zero : hitbox.radius; }

}  // namespace

void Swing::begin(const Hitbox& hitbox, const Track& track, const Clock& clock, const Path& attacker,
                  const UprightCapsule& body, const CollisionWorld& collision) {
  hitbox_ = &hitbox;
  collision_ = &collision;
  attacker_ = attacker;
  spine_ = to_capsule({{}, body.radius, body.height});
  facing_ = rotation(attacker.from_yaw);
  stretches_.clear();
  opening_ = {};

  // If the clock stops inside the window, the blade holds its pose for the rest of the tick.
  for_each_stretch(track, clock, std::max(hitbox.window.opens(), clock.before),
                   std::min(hitbox.window.closes, clock.after), hitbox.window.span.contains(clock.after),
                   [&](const Stretch& stretch) { stretches_.push_back(stretch); });
}

inline Swing::Stance Swing::stance_at(const Arc& arc, Fixed share, Fixed moment, bool is_opening) const {
  if (is_opening && opening_.arc == &arc && opening_.share == share && opening_.moment == moment) return opening_;
  const Stance stance{&arc, share, moment, arc.pose(share),
                      attacker_.turn == Angle{} ? facing_ : rotation(attacker_.from_yaw + attacker_.turn * moment)};
  if (is_opening) opening_ = stance;
  return stance;
}

/// The target is all within `radius` of the axis that `shape_at(moment, facing)` gives in the attacker's own space. In
/// a whole tick its unit goes by `drift` from the attacker, and in this stretch it moves by no more than `moved`
/// besides.
template <class ShapeAt>
std::optional<Impact> Swing::sweep(const Stretch& stretch, Fixed radius, Fixed drift, Fixed moved,
                                   const ShapeAt& shape_at) const {
  // A box's corners swing further than the blade along its middle.
  const Fixed corner = hitbox_->radius - padding_of(*hitbox_);
  const Fixed swung = stretch.arc->travel() + corner * radians(stretch.arc->turn());
  const Fixed carried = drift + (stretch.arc->reach() + corner) * radians(abs(attacker_.turn));
  const Fixed travel =
      swung * (stretch.to_share - stretch.from_share) + carried * (stretch.to_moment - stretch.from_moment) + moved;
  const auto sample = [&](Fixed progress) {
    const Fixed moment = lerp(stretch.from_moment, stretch.to_moment, progress);
    const Fixed share = lerp(stretch.from_share, stretch.to_share, progress);
    const Stance stance = stance_at(*stretch.arc, share, moment, progress == zero);
    const Rotation& facing = stance.facing;
    const Closest closest = closest_points(*hitbox_, *stretch.arc, share, stance.pose, shape_at(moment, facing));
    return Sample{moment, facing, closest,
                  length(closest.on_shape - closest.on_upright) - padding_of(*hitbox_) - radius};
  };
  return advance_to_touch(travel, sample, [&](const Sample& touch) { return impact_of(touch, radius); });
}

std::optional<Impact> Swing::first_contact(const Target& target, Fixed from) const {
  const Fixed drift = length((target.to - target.from) - (attacker_.to - attacker_.from));
  const auto shape_at = [&](Fixed moment, const Rotation& facing) {
    const Vec3 offset = lerp(target.from - attacker_.from, target.to - attacker_.to, moment);
    return UprightCapsule{unrotated(offset, facing), target.radius, target.height};
  };
  for (const Stretch& stretch : stretches_) {
    if (!stretch.meets(from, one)) continue;
    if (const auto impact = sweep(stretch.during(from, one), target.radius, drift, zero, shape_at)) return impact;
  }
  return std::nullopt;
}

std::optional<Impact> Swing::first_contact(const MovingHurtbox& target, Fixed from, Fixed until) const {
  from = std::max(from, target.stretch.from_moment);
  until = std::min(until, target.stretch.to_moment);
  if (from > until) return std::nullopt;
  const Fixed drift = length((target.path->to - target.path->from) - (attacker_.to - attacker_.from));
  const auto shape_at = [&](Fixed moment, const Rotation& facing) {
    const Pose pose = target.pose_at(moment);
    return Pose{unrotated(pose.base - lerp(attacker_.from, attacker_.to, moment), facing),
                unrotated(pose.direction, facing), pose.length};
  };
  for (const Stretch& stretch : stretches_) {
    if (!stretch.meets(from, until)) continue;
    const Stretch both = stretch.during(from, until);
    if (const auto impact =
            sweep(both, target.radius, drift, target.travel(both.from_moment, both.to_moment), shape_at))
      return impact;
  }
  return std::nullopt;
}

std::optional<Impact> Swing::impact_of(const Sample& touch, Fixed radius) const {
  const Vec3 origin = lerp(attacker_.from, attacker_.to, touch.moment);
  const Vec3& struck = touch.closest.on_upright;
  const Vec3 core = origin + rotated(struck, touch.facing);
  if (!collision_->is_clear(origin + Vec3{.y = std::clamp(struck.y, spine_.base.y, spine_.tip.y)}, core))
    return std::nullopt;

  // A hitbox that opens right through the target's axis has no side to have come from but the attacker's.
  Vec3 outward = touch.closest.on_shape - struck;
  if (within(outward, millimetres(1))) outward = within(flat(struck), millimetres(1)) ? Vec3{.z = -one} : -flat(struck);
  const Vec3 normal = rotated(normalized(outward), touch.facing);
  return Impact{touch.moment, core + normal * radius, normal, radius};
}

}  // namespace riposte::sim
