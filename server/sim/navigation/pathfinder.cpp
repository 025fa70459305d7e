#include "sim/navigation/pathfinder.hpp"

#include <algorithm>
#include <limits>

#include "sim/collision/collision_world.hpp"

namespace riposte::sim {
namespace {

/// How far off the mesh a unit or its goal is still taken to be at the nearest place on it.
constexpr std::int32_t furthest_off_mesh = 32 * grid_steps_per_metre;

/// What a link costs beyond its length, since a unit can do nothing else while it crosses.
constexpr std::int32_t link_cost = 3 * grid_steps_per_metre;

/// Along the ground, to within 1.5%, with no root.
std::int32_t distance_of(std::int32_t x, std::int32_t z) {
  const std::int32_t longer = std::max(std::abs(x), std::abs(z));
  const std::int32_t shorter = std::min(std::abs(x), std::abs(z));
  return std::max(longer + shorter * 5 / 32, (longer * 27 + shorter * 18) / 32);
}

/// Above 0 if, seen from `from`, `b` is to the right of `a`.
std::int64_t turn_of(const GridPoint& from, const GridPoint& a, const GridPoint& b) {
  return std::int64_t{a[2] - from[2]} * (b[0] - from[0]) - std::int64_t{a[0] - from[0]} * (b[2] - from[2]);
}

/// Adds the corners of the shortest line from `apex` through some openings to `end`, but not `end` itself.
void pull_tight(GridPoint apex, std::span<const NavEdge* const> openings, const GridPoint& end,
                std::vector<Corner>& corners) {
  const auto is_apex = [&](const GridPoint& at) { return at[0] == apex[0] && at[2] == apex[2]; };
  std::array<GridPoint, 2> sides{apex, apex};  // Of the funnel: its left, and its right.
  std::array<std::size_t, 2> places{};
  for (std::size_t i = 0; i <= openings.size(); ++i) {
    for (std::size_t side = 0; side < 2; ++side) {
      const GridPoint& next = i == openings.size() ? end : side == 0 ? openings[i]->first : openings[i]->second;
      const std::int64_t inward = side == 0 ? 1 : -1;
      if (turn_of(apex, sides.at(side), next) * inward < 0) continue;
      if (is_apex(sides.at(side)) || is_apex(sides.at(1 - side)) ||
          turn_of(apex, sides.at(1 - side), next) * inward <= 0) {
        sides.at(side) = next;
        places.at(side) = i;
        continue;
      }
      apex = sides.at(side) = sides.at(1 - side);
      i = places.at(side) = places.at(1 - side);
      corners.push_back({apex});
      break;
    }
  }
}

}  // namespace

/// A jump must rise a little above its landing, and be long enough at a run.
bool Agility::can_cross(const NavEdge& link) const {
  const Vec3 way = from_grid(link.second) - from_grid(link.first);
  if (link.crossing != Crossing::jump) return link.crossing != Crossing::mantle || way.y <= mantle_height;
  constexpr Fixed spare_height = millimetres(100);
  const Wide spare = product(jump_speed, jump_speed) - product(gravity, way.y + spare_height) * 2;
  return jump_speed > zero && spare >= 0 &&
         product(jump_speed + root(spare), run_speed) >= product(length(flat(way)), gravity);
}

class Pathfinder::Search {
 public:
  Search(Pathfinder& memory, const NavMesh& mesh, const CollisionWorld& world, const Agility& agility,
         const NavPlace& goal)
      : memory_(memory), mesh_(mesh), world_(world), agility_(agility), goal_(goal) {
    if (memory.nodes_.size() < mesh.polygons.size()) memory.nodes_.resize(mesh.polygons.size());
    if (++memory.searches_ == 0) {
      std::ranges::fill(memory.nodes_, Node{});
      ++memory.searches_;
    }
    memory.open_.clear();
  }

  std::int64_t work() const { return work_; }

  /// The polygon of the goal, or else the nearest to it that can be reached.
  std::uint32_t run(const NavPlace& start) {
    memory_.nodes_[start.polygon] = {memory_.searches_, start.polygon, nullptr, start.point[0], start.point[2]};
    memory_.open_.push_back(start.polygon);
    std::pair nearest{std::numeric_limits<std::int32_t>::max(), start.polygon};
    while (!memory_.open_.empty() && work_ < max_search_polygons) {
      std::ranges::pop_heap(memory_.open_, std::ranges::greater{});
      const auto polygon = static_cast<std::uint32_t>(memory_.open_.back());
      memory_.open_.pop_back();
      if (std::exchange(memory_.nodes_[polygon].is_closed, true)) continue;
      ++work_;
      if (polygon != start.polygon && !is_there(mesh_.polygons[polygon])) continue;
      if (polygon == goal_.polygon) return polygon;
      if (const std::int32_t gap = gap_from(mesh_.polygons[polygon]); gap < nearest.first) nearest = {gap, polygon};
      for (const NavEdge& edge : mesh_.edges_of(mesh_.polygons[polygon])) follow(polygon, edge);
    }
    return nearest.second;
  }

 private:
  std::int32_t gap_from(const NavPolygon& polygon) const {
    const GridPoint& goal = goal_.point;
    const GridPoint at = nearest_in(polygon.bounds, goal);
    return distance_of(at[0] - goal[0], at[2] - goal[2]) + std::abs(at[1] - goal[1]);
  }

  /// Whether a body could stand in the middle of it, with doors and lifts where they are now.
  bool is_there(const NavPolygon& polygon) const {
    if (!polygon.has_mover) return true;
    const Body& body = mesh_.agent.body;
    const GridBox& bounds = polygon.bounds;
    // The middle of a cell, which is where the mesh has tried the rest of the arena.
    const auto middle = [&](std::size_t axis) {
      return bounds.least[axis] + (bounds.most[axis] - bounds.least[axis]) / mesh_.cell / 2 * mesh_.cell +
             mesh_.cell / 2;
    };
    Vec3 at = world_.arena.on_plane(from_grid(GridPoint{middle(0), bounds.most[1], middle(2)}));
    at.y = world_.ground_under(at, body, body.step + millimetres(2));
    return at.y >= from_grid(bounds.least[1]) - body.step - millimetres(2) && world_.fits(at, body);
  }

  /// Where the straight line to the goal goes through an opening, or else the nearest place in it.
  std::int32_t crossing_of(const Node& from, const NavEdge& edge, std::size_t along) const {
    const std::size_t across = 2 - along;
    const std::array<std::int32_t, 3> start{from.x, 0, from.z};
    const std::int64_t before = edge.first[across] - start.at(across);
    const std::int64_t after = goal_.point[across] - edge.first[across];
    const std::int64_t whole = std::abs(before) + std::abs(after);
    const std::int64_t aside = whole == 0 ? 0 : (goal_.point[along] - start.at(along)) * std::abs(before) / whole;
    const auto [least, most] = std::minmax(edge.first[along], edge.second[along]);
    return std::clamp(start.at(along) + static_cast<std::int32_t>(aside), least, most);
  }

  void follow(std::uint32_t polygon, const NavEdge& edge) {
    const Node& from = memory_.nodes_[polygon];
    Node& node = memory_.nodes_[edge.to];
    const bool is_known = node.search == memory_.searches_;
    if (is_known && node.is_closed) return;
    std::int32_t x = edge.first[0];
    std::int32_t z = edge.first[2];
    if (edge.crossing == Crossing::walk && x != edge.second[0]) x = crossing_of(from, edge, 0);
    if (edge.crossing == Crossing::walk && z != edge.second[2]) z = crossing_of(from, edge, 2);
    std::int64_t cost = std::int64_t{from.cost} + distance_of(x - from.x, z - from.z);
    if (edge.crossing != Crossing::walk) {
      if (!agility_.can_cross(edge)) return;
      cost += link_cost + distance_of(edge.second[0] - x, edge.second[2] - z);
      x = edge.second[0];
      z = edge.second[2];
    }
    const auto remaining = [&](std::int32_t from_x, std::int32_t from_z) {
      return distance_of(goal_.point[0] - from_x, goal_.point[2] - from_z);
    };
    const std::int64_t estimate = cost + remaining(x, z);
    if (estimate > std::numeric_limits<std::int32_t>::max() ||
        (is_known && node.cost + remaining(node.x, node.z) <= estimate))
      return;
    node = {memory_.searches_, polygon, &edge, x, z, static_cast<std::int32_t>(cost)};
    memory_.open_.push_back(static_cast<std::uint64_t>(estimate) << 32 | edge.to);
    std::ranges::push_heap(memory_.open_, std::ranges::greater{});
  }

  Pathfinder& memory_;
  const NavMesh& mesh_;
  const CollisionWorld& world_;
  const Agility& agility_;
  NavPlace goal_;
  std::int64_t work_ = 0;
};

NavPath Pathfinder::find(const NavMesh& mesh, const CollisionWorld& world, const Agility& agility, const Vec3& from,
                         const Vec3& goal) {
  const std::optional<NavPlace> start = mesh.nearest(to_grid(from), furthest_off_mesh);
  if (!start) return {};
  const GridPoint wanted = to_grid(goal);
  const NavPlace end = mesh.nearest(wanted, furthest_off_mesh).value_or(NavPlace{~0U, wanted});
  Search search(*this, mesh, world, agility, end);
  const std::uint32_t last = search.run(*start);

  corridor_.clear();
  for (std::uint32_t polygon = last; polygon != start->polygon; polygon = nodes_[polygon].parent)
    corridor_.push_back(nodes_[polygon].edge);
  std::ranges::reverse(corridor_);
  corners_.clear();
  GridPoint apex = start->point;
  auto first = corridor_.begin();
  for (auto link = first; link != corridor_.end(); ++link) {
    const NavEdge& edge = **link;
    if (edge.crossing == Crossing::walk) continue;
    pull_tight(apex, {std::exchange(first, link + 1), link}, edge.first, corners_);
    corners_.push_back({edge.first, edge.crossing, edge.second});
    apex = edge.second;
  }
  const GridPoint nearest = nearest_in(mesh.polygons[last].bounds, wanted);
  pull_tight(apex, {first, corridor_.end()}, nearest, corners_);
  corners_.push_back({nearest});
  // A goal may be a little off the mesh, as a smaller body is against a wall.
  const Body& body = mesh.agent.body;
  const Vec3 short_by = from_grid(nearest) - goal;
  const bool is_near =
      within(flat(short_by), body.radius + from_grid(mesh.cell) * 4) && abs(short_by.y) <= body.height / 2;
  return {corners_, last == end.polygon && is_near, search.work()};
}

}  // namespace riposte::sim
