#include "sim/navigation/nav_mesh.hpp"

#include <algorithm>
#include <utility>

#include "sim/navigation/links.hpp"
#include "sim/navigation/polygons.hpp"

namespace riposte::sim {
namespace {

/// The edges may come in any order.
void set_edges(NavMesh& mesh, std::vector<LeavingEdge> edges) {
  std::ranges::sort(edges, {}, [](const LeavingEdge& each) {
    return std::tie(each.from, each.edge.crossing, each.edge.to, each.edge.first, each.edge.second);
  });
  mesh.edges.reserve(edges.size());
  for (const LeavingEdge& each : edges) {
    NavPolygon& polygon = mesh.polygons[each.from];
    if (polygon.edge_count++ == 0) polygon.first_edge = static_cast<std::uint32_t>(mesh.edges.size());
    mesh.edges.push_back(each.edge);
  }
}

}  // namespace

std::optional<NavPlace> NavMesh::nearest(const GridPoint& to, std::int32_t reach) const {
  const auto distance_to = [&](const GridBox& box) {
    const GridPoint at = nearest_in(box, to);
    const auto squared = [&](std::size_t axis) { return std::int64_t{at[axis] - to[axis]} * (at[axis] - to[axis]); };
    return squared(0) + squared(1) * 4 + squared(2);
  };
  // Nearly every place is on the mesh or close by, and a short search passes over most of the tree.
  for (const std::int32_t range : {std::min(reach, 2 * cell), reach}) {
    std::int64_t least = std::int64_t{range} * range + 1;
    std::optional<NavPlace> found;
    tree.any_of([&](const GridBox& bounds) { return distance_to(bounds) < least; },
                [&](std::uint32_t polygon) {
                  const GridBox& bounds = polygons[polygon].bounds;
                  if (const std::int64_t distance = distance_to(bounds); distance < least) {
                    least = distance;
                    found = NavPlace{polygon, nearest_in(bounds, to)};
                  }
                  return least == 0;
                });
    if (found) return found;
  }
  return std::nullopt;
}

NavMesh build_nav_mesh(const Arena& arena, const NavAgent& agent) {
  const PatchGraph graph = sample_arena(arena, agent.body);
  PolygonGraph joined = join_patches(graph, agent.body);
  NavMesh mesh{agent, graph.cell};

  std::vector<GridBox> boxes(joined.polygons.size());
  std::ranges::transform(joined.polygons, boxes.begin(), &NavPolygon::bounds);
  std::vector<std::uint32_t> order;
  mesh.tree = BoxTree(boxes, order);
  std::vector<std::uint32_t> places(order.size());
  for (const std::uint32_t earlier : order) {
    places[earlier] = static_cast<std::uint32_t>(mesh.polygons.size());
    mesh.polygons.push_back(joined.polygons[earlier]);
  }
  for (LeavingEdge& each : joined.edges) {
    each.from = places[each.from];
    each.edge.to = places[each.edge.to];
  }
  add_links(arena, graph, mesh, joined.edges);
  set_edges(mesh, std::move(joined.edges));
  return mesh;
}

}  // namespace riposte::sim
