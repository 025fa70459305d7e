#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/capsule.hpp"

namespace riposte::sim {

/// A blade's pose at a normalized time, in its unit's own space.
struct TrackKey {
  Decimal time;
  Vec3 base;
  Vec3 tip;
};

/// A blade's path from one key to the next: the base moves in a line, the blade turns at a constant rate by the
/// shorter way, and its length changes linearly.
class Arc {
 public:
  Arc(const TrackKey& from, const TrackKey& to);

  /// The blade at `share` of the way, from 0 to 1.
  Capsule blade(Fixed share, Fixed radius) const;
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
  Angle turn_;
  Fixed travel_;
  Fixed reach_;
};

struct Track {
  std::string id;
  std::vector<TrackKey> keys;  ///< By time; never empty.
  /// One more than the keys: `arcs[i]` ends at `keys[i]`. The first and the last stand still.
  std::vector<Arc> arcs;
  Fixed reach;  ///< The greatest of the arcs'.
};

Track make_track(std::string id, std::vector<TrackKey> keys);

}  // namespace riposte::sim
