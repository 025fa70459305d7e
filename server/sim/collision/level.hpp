#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "sim/collision/triangle.hpp"

namespace riposte::sim {

/// The bytes of a level, as docs/reference/content/formats.md describes them. They depend on neither the order of the
/// triangles nor their winding. Doubled triangles become one, and those with no area go.
Bytes encode_level(std::vector<Triangle> triangles);

/// A studio's mesh, filed for searching. It never changes, so all matches on it share one.
class Level {
 public:
  /// Any bytes are safe. An error continues a sentence about them.
  static Result<std::shared_ptr<const Level>> read(Bytes bytes);

  ByteView bytes() const { return bytes_; }
  std::span<const Triangle> triangles() const { return triangles_; }
  const GridBox& bounds() const { return tree_.bounds(); }

  /// Whether `test` holds for a triangle that stops any of `blocks`, and whose bounds meet `box`. `test` may narrow
  /// the box meanwhile.
  template <class Test>
  bool any_in(const GridBox& box, Blocks blocks, const Test& test) const {
    return tree_.any_of([&](const GridBox& bounds) { return box.meets(bounds); },
                        [&](std::uint32_t item) {
                          const Triangle& triangle = triangles_[item];
                          return (triangle.blocks & blocks) != 0 && box.meets(triangle.bounds()) && test(triangle);
                        });
  }

  /// Likewise, near a segment.
  template <class Test>
  bool any_along(const GridSegment& segment, Blocks blocks, const Test& test) const {
    return tree_.any_of(
        segment, [&](std::uint32_t item) { return (triangles_[item].blocks & blocks) != 0 && test(triangles_[item]); });
  }

 private:
  Level(Bytes bytes, const std::vector<Triangle>& triangles);

  Bytes bytes_;
  std::vector<Triangle> triangles_;  ///< In the tree's order. There is at least one.
  BoxTree tree_;
};

/// An arena's level. Null for an arena that has only solids.
struct SharedLevel : std::shared_ptr<const Level> {};

}  // namespace riposte::sim
