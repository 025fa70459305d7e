#pragma once

#include <vector>

#include "sim/navigation/nav_mesh.hpp"
#include "sim/navigation/patches.hpp"

// The second stage of a navigation mesh: patches become as few rectangles as will do.

namespace riposte::sim {

struct LeavingEdge {
  std::uint32_t from = 0;
  NavEdge edge;
};

struct PolygonGraph {
  std::vector<NavPolygon> polygons;
  std::vector<LeavingEdge> edges;
};

PolygonGraph join_patches(const PatchGraph& graph, const Body& body);

}  // namespace riposte::sim
