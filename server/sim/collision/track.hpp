#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/vec3.hpp"
#include "sim/defs/time.hpp"

namespace riposte::sim {

/// The pose of a blade, a hurtbox or a socket at a normalized time, in its unit's own space.
struct TrackKey {
  Decimal time;
  Vec3 base;
  Vec3 tip;
};

struct Pose {
  Vec3 base;
  Vec3 direction;  ///< Of length 1.
  Fixed length;

  Vec3 tip() const { return base + direction * length; }
};

/// A blade's path from one key to the next: the base moves in a line, the blade turns at a constant rate by the
/// shorter way, and its length changes linearly.
class Arc {
 public:
  /// `edge` is where the arc before left the blade's edge. With none, or one that does not fit, the edge is level.
  Arc(const TrackKey& from, const TrackKey& to, const Vec3& edge = {});

  /// At `share` of the way, from 0 to 1.
  Pose pose(Fixed share) const;
  /// The direction of a box's width: at right angles to the blade, and carried round with it, never twisting.
  Vec3 edge(Fixed share) const;

  Angle turn() const { return turn_; }
  /// No point of the blade travels further than this over the whole arc, nor faster than at that even pace.
  Fixed travel() const { return travel_; }
  /// No point of the blade is ever further than this from its unit's vertical axis.
  Fixed reach() const { return reach_; }

 private:
  Vec3 from_base_;
  Vec3 to_base_;
  Fixed from_length_;
  Fixed to_length_;
  Vec3 direction_;  ///< At the first key.
  Vec3 sideways_;   ///< At right angles to `direction_`, toward the second key's direction.
  Vec3 edge_;       ///< At the first key.
  Angle turn_;
  Fixed travel_;
  Fixed reach_;
};

/// A strip of ground, in a unit's own space: all within `width` of a segment.
struct SweptStrip {
  Vec3 base;
  Vec3 direction;  ///< Of length 1, unless the segment has none.
  Fixed length;
  Fixed width;

  bool comes_within(Fixed distance, const Vec3& point) const {
    const Vec3 offset = flat(point - base);
    return within(offset - direction * std::clamp(dot(offset, flat(direction)), zero, length), width + distance);
  }
};

struct Track {
  std::string id;
  std::vector<TrackKey> keys;  ///< By time; never empty.
  /// One more than the keys: `arcs[i]` ends at `keys[i]`. The first and the last stand still.
  std::vector<Arc> arcs;
  Fixed reach;  ///< The greatest of the arcs'.

  /// The blade seen from above, at even times from the first key to the last.
  struct TrackSample {
    Vec3 base;
    Vec3 direction;
    Fixed length;
    Fixed travel;  ///< The arcs', up to here.
  };
  std::vector<TrackSample> samples;

  /// At a time in a state of `ticks`.
  Pose pose_at(StateTime time, Ticks ticks) const;

  /// Seen from above, the blade keeps to this from one time to another in a state of `ticks`.
  SweptStrip strip(StateTime from, StateTime to, Ticks ticks) const;
};

Track make_track(std::string id, std::vector<TrackKey> keys);

}  // namespace riposte::sim
