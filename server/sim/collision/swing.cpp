#include "sim/collision/swing.hpp"

#include <algorithm>

#include "core/box.hpp"

// Contact is found by conservative advancement. The gap cannot close faster than the blade and the target move, so
// from a gap g it is safe to skip ahead by as much motion as g + 4 mm: no overlap of 5 mm fits in between.

namespace riposte::sim {
namespace {

/// The deepest overlap that a skip may pass over. The rules allow 5 mm; the last millimetre is for rounding.
constexpr Fixed unseen_overlap = millimetres(4);

/// While a wall is in the way of a touch, the motion between one look and the next.
constexpr Fixed blocked_skip = millimetres(20);

/// Progress through a stretch is sampled on this grid, so that contacts at the same moment tie exactly. Even a
/// stretch that crosses the world moves less than a millimetre in a step.
constexpr std::int64_t steps = std::int64_t{1} << 24;

constexpr Fixed progress_at(std::int64_t step) { return {step * (Fixed::unit / steps)}; }

Closest closest_points(const Hitbox& hitbox, const Arc& arc, Fixed share, const UprightCapsule& target) {
  const Pose pose = arc.pose(share);
  if (hitbox.shape != Shape::box) {
    return closest_points(Capsule{hitbox.shape == Shape::sphere ? pose.tip() : pose.base, pose.tip(), {}}, target);
  }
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

  const StateTime end = to_state_time(Decimal::whole(1), clock.state_ticks);
  const StateTime last = std::min(hitbox.window.closes, clock.after);
  const auto time_of = [&](const TrackKey& key) { return to_state_time(key.time, clock.state_ticks); };
  const auto moment_of = [&](StateTime time) { return share_of(time - clock.before, clock.speed); };

  StateTime from = std::max(hitbox.window.opens(), clock.before);
  auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.keys, from, {}, time_of) - track.keys.begin());
  do {
    const bool past_last_key = next == track.keys.size();
    const StateTime arc_begins = next == 0 ? 0 : time_of(track.keys[next - 1]);
    const StateTime arc_ends = past_last_key ? end : time_of(track.keys[next]);
    const StateTime to = std::min(arc_ends, last);
    stretches_.push_back({&track.arcs[next], share_of(from - arc_begins, arc_ends - arc_begins),
                          share_of(to - arc_begins, arc_ends - arc_begins), moment_of(from), moment_of(to)});
    from = to;
    ++next;
  } while (from < last);

  // If the clock stops inside the window, the blade holds its pose for the rest of the tick.
  if (const Stretch held = stretches_.back(); hitbox.window.span.contains(clock.after) && held.to_moment < one) {
    stretches_.push_back({held.arc, held.to_share, held.to_share, held.to_moment, one});
  }
}

std::optional<Impact> Swing::first_contact(const Target& target, Fixed from) const {
  const Fixed drift = length((target.to - target.from) - (attacker_.to - attacker_.from));
  for (Stretch stretch : stretches_) {
    if (from > stretch.to_moment) continue;
    if (from > stretch.from_moment) {
      stretch.from_share =
          lerp(stretch.from_share, stretch.to_share,
               share_of((from - stretch.from_moment).raw, (stretch.to_moment - stretch.from_moment).raw));
      stretch.from_moment = from;
    }
    if (const auto impact = first_contact(stretch, target, drift)) return impact;
  }
  return std::nullopt;
}

Swing::Sample Swing::sample(const Stretch& stretch, std::int64_t step, const Target& target) const {
  const Fixed moment = lerp(stretch.from_moment, stretch.to_moment, progress_at(step));
  const Vec3 offset = lerp(target.from - attacker_.from, target.to - attacker_.to, moment);
  const Rotation facing = attacker_.turn == Angle{} ? facing_ : rotation(attacker_.from_yaw + attacker_.turn * moment);
  const Closest closest =
      closest_points(*hitbox_, *stretch.arc, lerp(stretch.from_share, stretch.to_share, progress_at(step)),
                     {unrotated(offset, facing), target.radius, target.height});
  return {moment, facing, closest,
          length(closest.on_shape - closest.on_upright) - padding_of(*hitbox_) - target.radius};
}

std::optional<Impact> Swing::impact_of(const Sample& touch, const Target& target) const {
  const Vec3 origin = lerp(attacker_.from, attacker_.to, touch.moment);
  const Vec3& struck = touch.closest.on_upright;
  const Vec3 core = origin + rotated(struck, touch.facing);
  if (!collision_->is_clear(origin + Vec3{.y = std::clamp(struck.y, spine_.base.y, spine_.tip.y)}, core))
    return std::nullopt;

  // A hitbox that opens right through the target's axis has no side to have come from but the attacker's.
  Vec3 outward = touch.closest.on_shape - struck;
  if (within(outward, millimetres(1))) outward = within(flat(struck), millimetres(1)) ? Vec3{.z = -one} : -flat(struck);
  const Vec3 normal = rotated(normalized(outward), touch.facing);
  return Impact{touch.moment, core + normal * target.radius, normal};
}

std::optional<Impact> Swing::first_contact(const Stretch& stretch, const Target& target, Fixed drift) const {
  // A box's corners swing further than the blade along its middle.
  const Fixed corner = hitbox_->radius - padding_of(*hitbox_);
  const Fixed swung = stretch.arc->travel() + corner * radians(stretch.arc->turn());
  const Fixed carried = drift + (stretch.arc->reach() + corner) * radians(abs(attacker_.turn));
  const Fixed travel =
      swung * (stretch.to_share - stretch.from_share) + carried * (stretch.to_moment - stretch.from_moment);
  const auto steps_for = [&](Fixed distance) {
    return std::max<std::int64_t>(1, share_of(distance.raw, travel.raw).raw / (Fixed::unit / steps));
  };
  const auto first_touch = [&](std::int64_t clear, std::int64_t touching) {
    while (touching - clear > 1) {
      const std::int64_t middle = (clear + touching) / 2;
      (sample(stretch, middle, target).gap <= zero ? touching : clear) = middle;
    }
    return sample(stretch, touching, target);
  };

  std::optional<std::int64_t> clear;  // The step before, if it did not touch.
  for (std::int64_t step = 0;;) {
    const Sample here = sample(stretch, step, target);
    if (here.gap <= zero) {
      if (const auto impact = impact_of(clear ? first_touch(*clear, step) : here, target)) return impact;
    }
    if (step == steps || travel == zero || here.gap > travel * (one - progress_at(step))) return std::nullopt;
    clear = here.gap > zero ? std::optional(step) : std::nullopt;
    step = std::min(steps, step + steps_for(clear ? here.gap + unseen_overlap : blocked_skip));
  }
}

}  // namespace riposte::sim
