#pragma once

#include <vector>

#include "sim/navigation/polygons.hpp"

// The last stage of a navigation mesh: the drops, jumps and mantles that lead from its edges.

namespace riposte::sim {

/// `mesh` has its polygons and its tree.
void add_links(const Arena& arena, const PatchGraph& graph, const NavMesh& mesh, std::vector<LeavingEdge>& edges);

}  // namespace riposte::sim
