#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/vec3.hpp"

namespace riposte::sim {

/// Levels and navigation meshes lie on a grid of this many steps to a metre.
inline constexpr int grid_bits = 10;
inline constexpr std::int32_t grid_steps_per_metre = 1 << grid_bits;

/// x, y and z, in steps of that grid.
using GridPoint = std::array<std::int32_t, 3>;

constexpr Fixed from_grid(std::int64_t steps) { return {steps * (Fixed::unit >> grid_bits)}; }
constexpr Vec3 from_grid(const GridPoint& at) { return {from_grid(at[0]), from_grid(at[1]), from_grid(at[2])}; }
constexpr std::int32_t to_grid(Fixed metres) {
  return static_cast<std::int32_t>(shift_rounded(metres.raw, Fixed::fraction_bits - grid_bits));
}
constexpr GridPoint to_grid(const Vec3& at) { return {to_grid(at.x), to_grid(at.y), to_grid(at.z)}; }

/// With both ends included.
struct GridBox {
  GridPoint least{};
  GridPoint most{};

  /// It holds all that is within `margin` of the box between `a` and `b`, whatever the rounding.
  static GridBox around(const Vec3& a, const Vec3& b, const Vec3& margin) {
    const auto low = [](Fixed first, Fixed second, Fixed by) { return to_grid(std::min(first, second) - by) - 1; };
    const auto high = [](Fixed first, Fixed second, Fixed by) { return to_grid(std::max(first, second) + by) + 1; };
    return {{low(a.x, b.x, margin.x), low(a.y, b.y, margin.y), low(a.z, b.z, margin.z)},
            {high(a.x, b.x, margin.x), high(a.y, b.y, margin.y), high(a.z, b.z, margin.z)}};
  }

  /// One sign bit stands for six comparisons, which no processor could predict.
  bool meets(const GridBox& other) const {
    return ((other.most[0] - least[0]) | (most[0] - other.least[0]) | (other.most[1] - least[1]) |
            (most[1] - other.least[1]) | (other.most[2] - least[2]) | (most[2] - other.least[2])) >= 0;
  }

  void add(const GridBox& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], other.least[axis]);
      most[axis] = std::max(most[axis], other.most[axis]);
    }
  }
};

/// A bounding volume hierarchy. It never changes once it is built, and it is the same with every standard library.
class BoxTree {
 public:
  BoxTree() = default;

  /// The tree calls each box by its place in `order`, which it fills with the places of `boxes`.
  BoxTree(std::span<const GridBox> boxes, std::vector<std::uint32_t>& order);

  /// It must hold something.
  const GridBox& bounds() const { return nodes_.front().bounds; }

  /// Whether `test(item)` holds for an item in a node whose bounds `wants`. What `wants` may narrow meanwhile.
  template <class Wants, class Test>
  bool any_of(const Wants& wants, const Test& test) const {
    if (nodes_.empty() || !wants(bounds())) return false;
    std::array<std::uint32_t, most_depth> waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is a stack.
    std::size_t count = 0;
    for (const Node* node = nodes_.data();;) {
      if (node->count == 0) {
        const Node* first = &nodes_[node->first];
        const bool wants_first = wants(first[0].bounds);
        const bool wants_second = wants(first[1].bounds);
        waiting[count] = node->first + 1;
        count += wants_first && wants_second ? 1 : 0;
        node = wants_first ? first : first + 1;
        if (wants_first || wants_second) continue;
      } else if (any_in_leaf(*node, test)) {
        return true;
      }
      do {
        if (count == 0) return false;
        node = &nodes_[waiting[--count]];
      } while (!wants(node->bounds));
    }
  }

 private:
  static constexpr std::size_t most_depth = 64;

  /// A leaf has `count` items from `first`. Any other node has its two children there, the higher first.
  struct Node {
    GridBox bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  class Builder;

  template <class Test>
  static bool any_in_leaf(const Node& leaf, const Test& test) {
    for (std::uint32_t item = leaf.first; item < leaf.first + leaf.count; ++item) {
      if (test(item)) return true;
    }
    return false;
  }

  std::vector<Node> nodes_;
};

/// A segment, made ready to be tried against many boxes.
class GridSegment {
 public:
  /// It passes any box that comes within `margin` of the segment, and perhaps some that do not quite.
  GridSegment(const Vec3& from, const Vec3& to, Fixed margin)
      : from_(to_grid(from)), margin_(2 * (std::int64_t{to_grid(margin)} + 2)) {
    const GridPoint end = to_grid(to);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      way_[axis] = end[axis] - from_[axis];
      size_[axis] = std::abs(way_[axis]);
    }
    bounds_ = GridBox::around(from, to, {margin, margin, margin});
  }

  /// By separating axes: those of the box, and then the three that are square to one of those and to the segment.
  bool operator()(const GridBox& box) const {
    if (!bounds_.meets(box)) return false;
    std::array<std::int64_t, 3> centre{};
    std::array<std::int64_t, 3> width{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      centre[axis] = box.least[axis] + box.most[axis] - 2 * from_[axis];
      width[axis] = box.most[axis] - box.least[axis] + margin_;
    }
    const auto spare = [&](std::size_t a, std::size_t b) {
      return width[a] * size_[b] + width[b] * size_[a] - std::abs(centre[a] * way_[b] - centre[b] * way_[a]);
    };
    return (spare(0, 2) | spare(0, 1) | spare(1, 2)) >= 0;
  }

 private:
  GridPoint from_;
  std::int64_t margin_;
  std::array<std::int64_t, 3> way_{};
  std::array<std::int64_t, 3> size_{};
  GridBox bounds_;
};

}  // namespace riposte::sim
