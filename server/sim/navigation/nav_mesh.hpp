#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/collision/body.hpp"
#include "sim/collision/box_tree.hpp"

namespace riposte::sim {

struct Arena;

/// How a unit gets from one polygon to another.
enum class Crossing : std::uint8_t { walk, drop, jump, mantle };

struct NavEdge {
  std::uint32_t to = 0;
  Crossing crossing{};
  /// For a walk, the left and the right end of the opening. For a link, where it starts and where it lands.
  GridPoint first{};
  GridPoint second{};
};

/// Seen from above it is a rectangle, and a body's middle can be anywhere in that.
struct NavPolygon {
  GridBox bounds;
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
  bool has_mover = false;  ///< A door may block it, or a lift may be all that holds it up.
};

struct NavPlace {
  std::uint32_t polygon = 0;
  GridPoint point{};
};

/// What a navigation mesh is made for.
struct NavAgent {
  Body body;
  Fixed mantle_height;

  friend constexpr auto operator<=>(const NavAgent&, const NavAgent&) = default;
};

/// Where one size of body can go in an arena. It is worked out in integers from the arena's own rules for standing, so
/// it is the same on every processor, and is never stored.
struct NavMesh {
  NavAgent agent;
  std::int32_t cell = 0;  ///< The size of its finest detail, in steps of the grid.
  std::vector<NavPolygon> polygons;
  std::vector<NavEdge> edges;  ///< By the polygon that they leave.
  BoxTree tree;                ///< Of `polygons`.

  std::span<const NavEdge> edges_of(const NavPolygon& polygon) const {
    return std::span(edges).subspan(polygon.first_edge, polygon.edge_count);
  }

  /// The nearest place within `reach`. Between two floors, height counts double.
  std::optional<NavPlace> nearest(const GridPoint& to, std::int32_t reach) const;
};

NavMesh build_nav_mesh(const Arena& arena, const NavAgent& agent);

constexpr GridPoint nearest_in(const GridBox& box, const GridPoint& to) {
  return {std::clamp(to[0], box.least[0], box.most[0]), std::clamp(to[1], box.least[1], box.most[1]),
          std::clamp(to[2], box.least[2], box.most[2])};
}

}  // namespace riposte::sim
