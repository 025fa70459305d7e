#pragma once

#include <span>

#include "sim/collision/triangle.hpp"
#include "support/sim/reference_sweep.hpp"

// A second implementation of where a body can be on a level: in floating point, and by trying every triangle. It shares
// no code with the simulation.

namespace riposte::test::reference {

class Level {
 public:
  explicit Level(std::span<const sim::Triangle> triangles);

  /// Whether a triangle cuts an upright cylinder that stands at `feet`.
  bool cuts(const Vector& feet, double radius, double height) const;

  /// Whether a probe that is far smaller than a body, and yet passes no crack, can get from one place to the other. It
  /// strays no further than a way of `longest` metres could, and no more than `rise` above or below the two.
  bool has_way(const Vector& from, const Vector& to, double longest, double rise) const;

  /// The share of the line at which it first meets a triangle, or else 2.
  double first_hit(const Vector& from, const Vector& to) const;

  /// The part that comes within `margin` of the box between two places.
  Level near(const Vector& a, const Vector& b, double margin) const;

 private:
  struct Face {
    std::array<Vector, 3> corners;
    Vector least;
    Vector most;
  };

  Level() = default;

  std::vector<Face> faces_;
};

}  // namespace riposte::test::reference
