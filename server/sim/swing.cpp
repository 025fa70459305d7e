#include "sim/swing.hpp"

#include <algorithm>

// Contact is found by conservative advancement. The gap cannot close faster than the blade and the target move, so
// from a gap g it is safe to skip ahead by as much motion as g + 4 mm: no overlap of 5 mm fits in between.

namespace riposte::sim {
namespace {

/// The deepest overlap that a skip may pass over. The rules allow 5 mm; the last millimetre is for rounding.
constexpr Fixed unseen_overlap = millimetres(4);

/// Progress through a stretch is sampled on this grid, so that contacts at the same moment tie exactly. Even a
/// stretch that crosses the world moves less than a millimetre in a step.
constexpr std::int64_t steps = std::int64_t{1} << 24;

constexpr Fixed progress_at(std::int64_t step) { return {step * (Fixed::unit / steps)}; }

}  // namespace

void Swing::begin(const Hitbox& hitbox, const Track& track, const Clock& clock, const Path& attacker) {
  attacker_ = attacker;
  facing_ = rotation(attacker.from_yaw);
  radius_ = hitbox.radius;
  stretches_.clear();

  const StateTime end = to_state_time(Decimal::whole(1), clock.state_ticks);
  const StateTime last = std::min(hitbox.window.closes, clock.before + clock.speed);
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

  // Once time reaches 1, the blade holds its pose for the rest of the tick.
  if (last == end && moment_of(end) < one) stretches_.push_back({&track.arcs.back(), zero, zero, moment_of(end), one});
}

std::optional<Fixed> Swing::first_contact(const Target& target) const {
  const Fixed drift = length((target.to - target.from) - (attacker_.to - attacker_.from));
  for (const Stretch& stretch : stretches_) {
    if (const auto progress = first_contact(stretch, target, drift)) {
      return lerp(stretch.from_moment, stretch.to_moment, *progress);
    }
  }
  return std::nullopt;
}

/// Measured in the attacker's own space, where the target is still upright and all numbers are small.
Fixed Swing::gap_at(const Stretch& stretch, Fixed progress, const Target& target) const {
  const Fixed moment = lerp(stretch.from_moment, stretch.to_moment, progress);
  const Vec3 offset = lerp(target.from - attacker_.from, target.to - attacker_.to, moment);
  const Rotation facing = attacker_.turn == Angle{} ? facing_ : rotation(attacker_.from_yaw + attacker_.turn * moment);
  return gap(stretch.arc->blade(lerp(stretch.from_share, stretch.to_share, progress), radius_),
             {unrotated(offset, facing), target.radius, target.height});
}

std::optional<Fixed> Swing::first_contact(const Stretch& stretch, const Target& target, Fixed drift) const {
  const Fixed travel =
      stretch.arc->travel() * (stretch.to_share - stretch.from_share) +
      (drift + stretch.arc->reach() * radians(abs(attacker_.turn))) * (stretch.to_moment - stretch.from_moment);
  const auto steps_for = [&](Fixed distance) { return share_of(distance.raw, travel.raw).raw / (Fixed::unit / steps); };

  std::int64_t clear = -1;  // No step up to here touches.
  std::int64_t step = 0;
  for (;;) {
    const Fixed apart = gap_at(stretch, progress_at(step), target);
    if (apart <= zero) break;
    if (step == steps || apart > travel * (one - progress_at(step))) return std::nullopt;
    clear = step;
    step = std::min(steps, step + std::max<std::int64_t>(1, steps_for(apart + unseen_overlap)));
  }
  while (step - clear > 1) {
    const std::int64_t middle = (clear + step) / 2;
    (gap_at(stretch, progress_at(middle), target) <= zero ? step : clear) = middle;
  }
  return progress_at(step);
}

}  // namespace riposte::sim
