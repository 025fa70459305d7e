#include "sim/navigation/links.hpp"

#include <algorithm>
#include <tuple>

#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// The longest jump that is looked for, and the most that it rises or falls.
constexpr Fixed longest_jump = Fixed::whole(5);
constexpr Fixed highest_jump = Fixed::whole(2);
constexpr Fixed jump_search_step = millimetres(250);

/// A jump needs this much room above the higher of its ends.
constexpr Fixed jump_clearance = millimetres(300);

/// A side of a patch that leads nowhere.
struct Brink {
  GridPoint metre{};  ///< The cube of the arena that it is in.
  std::uint8_t side = 0;
  GridPoint at{};
};

std::vector<Brink> brinks_of(const PatchGraph& graph) {
  std::vector<Brink> brinks;
  for (std::uint32_t index = 0; index < graph.patches.size(); ++index) {
    const Patch& patch = graph.patches[index];
    // Larger ones end only at rough terrain.
    if (patch.side() > 4 * graph.cell || patch.is_sloped) continue;
    for (std::uint8_t side = 0; side < side_count; ++side) {
      if (std::ranges::count(graph.neighbours_of(index), side, &PatchNeighbour::side) > 0) continue;
      GridPoint at{0, patch.bounds.most[1], 0};
      at[axis_along(side)] = patch.bounds.least[axis_along(side)] + patch.side() / 2;
      at[axis_across(side)] = edge_at(patch.bounds, side) + (side % 2 == 0 ? graph.cell : -graph.cell) / 2;
      brinks.push_back({{at[0] >> grid_bits, at[1] >> grid_bits, at[2] >> grid_bits}, side, at});
    }
  }
  std::sort(brinks.begin(), brinks.end(), [](const Brink& a, const Brink& b) {
    return std::tie(a.metre, a.side, a.at) < std::tie(b.metre, b.side, b.at);
  });
  return brinks;
}

/// Tries each kind of crossing with the arena's own rules for moving.
class LinkFinder {
 public:
  LinkFinder(const Arena& arena, const NavMesh& mesh, std::vector<LeavingEdge>& edges)
      : world_(arena), mesh_(mesh), body_(mesh.agent.body), edges_(edges) {}

  void link_from(const Brink& brink) {
    const Fixed sign = brink.side % 2 == 0 ? -one : one;
    ahead_ = world_.arena.on_plane(brink.side < 2 ? Vec3{.x = sign} : Vec3{.z = sign});
    from_ = world_.arena.on_plane(from_grid(brink.at));
    from_.y = world_.ground_under(from_, body_, millimetres(2));
    if (ahead_ == Vec3{} || !world_.fits(from_, body_)) return;
    if (const auto top = find_ledge(world_, from_, ahead_, body_, mesh_.agent.mantle_height))
      add(Crossing::mantle, *top);
    const Fixed off_the_edge = body_.radius + from_grid(mesh_.cell) * 2;
    if (const auto beyond = pass(from_, off_the_edge)) {
      const Vec3 below = on_ground(*beyond);
      if (from_.y - below.y > body_.step) add(Crossing::drop, below);
      if (from_.y - below.y <= body_.step) return;
    }
    try_jump();
  }

 private:
  Vec3 on_ground(const Vec3& at) const { return {at.x, world_.ground_under(at, body_), at.z}; }

  /// Where going straight ahead ends, if nothing is in the way.
  std::optional<Vec3> pass(const Vec3& from, Fixed distance) const {
    const Vec3 end = slide_move(world_, from, ahead_ * distance, body_, false);
    return within(flat(end - from) - ahead_ * distance, body_.radius / 8) ? std::optional(end) : std::nullopt;
  }

  /// To the first ground ahead that is not far below.
  void try_jump() {
    const Fixed highest =
        std::min(highest_jump, world_.headroom(from_, body_, body_.height + highest_jump + jump_clearance) -
                                   body_.height - jump_clearance);
    const Vec3 waist = from_ + Vec3{.y = std::max(highest, zero) + body_.height / 2};
    const auto wall = world_.first_wall(waist, waist + ahead_ * longest_jump, zero, blocks_bodies);
    const Fixed furthest = wall ? longest_jump * wall->share - body_.radius : longest_jump;
    for (Fixed distance = body_.radius * 2; highest >= zero && distance <= furthest; distance += jump_search_step) {
      Vec3 landing = from_ + ahead_ * distance;
      landing.y = world_.ground_under(landing, {}, highest);
      const Fixed rise = landing.y - from_.y;
      // What is just below can be dropped to.
      const Fixed deepest = std::min(highest_jump, distance / 2 - body_.radius);
      if (landing.y <= world_.arena.kill_height || rise < -deepest) continue;
      landing += ahead_ * (body_.radius / 2);
      const auto end =
          pass({from_.x, std::max(from_.y, landing.y) + jump_clearance, from_.z}, length(flat(landing - from_)));
      if (end && abs(on_ground(*end).y - landing.y) <= body_.step) add(Crossing::jump, on_ground(*end));
      return;
    }
  }

  void add(Crossing crossing, const Vec3& landing) {
    const std::int32_t reach = to_grid(body_.radius) + mesh_.cell * 2;
    const GridPoint start = to_grid(from_);
    const std::optional<NavPlace> from = mesh_.nearest(start, reach);
    const std::optional<NavPlace> to = mesh_.nearest(to_grid(landing), reach);
    if (landing.y <= world_.arena.kill_height || !from || !to || from->polygon == to->polygon) return;
    edges_.push_back({from->polygon, {to->polygon, crossing, start, to_grid(landing)}});
  }

  CollisionWorld world_;
  const NavMesh& mesh_;
  Body body_;
  std::vector<LeavingEdge>& edges_;
  Vec3 from_;
  Vec3 ahead_;
};

}  // namespace

void add_links(const Arena& arena, const PatchGraph& graph, const NavMesh& mesh, std::vector<LeavingEdge>& edges) {
  const std::vector<Brink> brinks = brinks_of(graph);
  std::vector<LeavingEdge> links;
  LinkFinder finder(arena, mesh, links);
  // Of those in each cubic metre that face one way, it tries the middle one.
  for (auto first = brinks.begin(); first != brinks.end();) {
    const auto last = std::find_if(
        first, brinks.end(), [&](const Brink& each) { return each.metre != first->metre || each.side != first->side; });
    finder.link_from(first[(last - first) / 2]);
    first = last;
  }
  // Links between the same two polygons are kept some metres apart.
  const auto key_of = [](const LeavingEdge& link) {
    constexpr int apart_bits = grid_bits + 2;
    return std::tuple{link.from, link.edge.to, link.edge.crossing, link.edge.first[0] >> apart_bits,
                      link.edge.first[2] >> apart_bits};
  };
  std::ranges::stable_sort(links, {}, key_of);
  edges.insert(edges.end(), links.begin(), std::ranges::unique(links, {}, key_of).begin());
}

}  // namespace riposte::sim
