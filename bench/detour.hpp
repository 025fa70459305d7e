#pragma once

#include <memory>

#include "sim/collision/body.hpp"
#include "sim/collision/level.hpp"

namespace riposte::bench {

/// A level's navigation mesh as Recast builds it, in one tile, with Detour to search it.
class Detour {
 public:
  Detour(const sim::Level& level, const sim::Body& body);
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour();

  int polygons() const;

  /// Finds the nearest polygon to each end, a corridor, and the straight path in that. It gives that path's metres
  /// along the ground, or nothing if it does not reach the goal.
  std::optional<double> find(const Vec3& from, const Vec3& goal);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace riposte::bench
