#pragma once

#include "core/vec3.hpp"
#include "sim/collision/track.hpp"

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

/// How a state's clock ran during one tick.
struct Clock {
  StateTime before = 0;
  StateTime speed = 0;  ///< What a whole tick adds.
  StateTime after = 0;  ///< Short of that if it reached the end of its pass.
  Ticks state_ticks = 0;
};

/// A stretch of a tick during which a blade or a hurtbox follows one arc at an even pace.
struct Stretch {
  const Arc* arc = nullptr;
  Fixed from_share;  ///< Of the arc.
  Fixed to_share;
  Fixed from_moment;  ///< Of the tick.
  Fixed to_moment;

  Fixed share_at(Fixed moment) const {
    return lerp(from_share, to_share, share_of((moment - from_moment).raw, (to_moment - from_moment).raw));
  }

  bool meets(Fixed from, Fixed until) const { return from <= to_moment && from_moment <= until; }

  /// The part of it from one moment until another, which it must meet.
  Stretch during(Fixed from, Fixed until) const {
    return {arc, from > from_moment ? share_at(from) : from_share, until < to_moment ? share_at(until) : to_share,
            std::max(from, from_moment), std::min(until, to_moment)};
  }
};

/// Calls `visit` for each stretch of a track from the time `from` to the time `last`. If it `holds`, there is one more
/// in which the last pose stands for the rest of the tick.
template <class Visit>
void for_each_stretch(const Track& track, const Clock& clock, StateTime from, StateTime last, bool holds, Visit visit) {
  const StateTime end = std::max(last, to_state_time(Decimal::whole(1), clock.state_ticks));
  const auto time_of = [&](const TrackKey& key) { return to_state_time(key.time, clock.state_ticks); };
  const auto moment_of = [&](StateTime time) { return share_of(time - clock.before, clock.speed); };
  auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.keys, from, {}, time_of) - track.keys.begin());
  Stretch stretch;
  do {
    const StateTime arc_begins = next == 0 ? 0 : time_of(track.keys[next - 1]);
    const StateTime arc_ends = next == track.keys.size() ? end : time_of(track.keys[next]);
    const StateTime to = std::min(arc_ends, last);
    stretch = {&track.arcs[next++], share_of(from - arc_begins, arc_ends - arc_begins),
               share_of(to - arc_begins, arc_ends - arc_begins), moment_of(from), moment_of(to)};
    visit(stretch);
    from = to;
  } while (from < last);
  if (holds && stretch.to_moment < one)
    visit(Stretch{stretch.arc, stretch.to_share, stretch.to_share, stretch.to_moment, one});
}

}  // namespace riposte::sim
