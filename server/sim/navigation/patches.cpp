#include "sim/navigation/patches.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "sim/navigation/layers.hpp"

namespace riposte::sim {
namespace {

constexpr std::int32_t root_side = 8192 * grid_steps_per_metre;

/// A square of so many cells a side is narrower than a body, so two tries can show that nothing is in the way on it.
constexpr std::int32_t small_cells = 4;

/// A square of slopes with several floors is trusted up to this size, however close those come.
constexpr std::int32_t modest_cells = 16;

/// Bare terrain is followed to within this share of its level's width.
constexpr std::int32_t terrain_squares_across = 1024;

std::int32_t power_of_two_within(std::int64_t steps) {
  return static_cast<std::int32_t>(std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(1, steps))));
}

struct Square {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t side = 0;

  Vec3 centre() const { return from_grid(GridPoint{x + side / 2, 0, z + side / 2}); }
  Square quarter(std::uint32_t i) const {
    return {x + (i % 2 == 0 ? 0 : side / 2), z + (i < 2 ? 0 : side / 2), side / 2};
  }
};

class Sampler {
 public:
  Sampler(const Arena& arena, const Body& body, std::int32_t cell) : arena_(arena), body_(body), cell_(cell) {
    // No wall may pass between two samples.
    body_.radius = std::max(body.radius, from_grid(cell));
    climb_ = to_grid(std::max(body.step, from_grid(cell) * std::max(one, arena.max_gradient))) + 1;
    if (!arena.level) return;
    const GridBox& bounds = arena.level->bounds();
    const std::int32_t width = std::max(bounds.most[0] - bounds.least[0], bounds.most[2] - bounds.least[2]);
    terrain_side_ = power_of_two_within(std::int64_t{width} * 3 / 2 / terrain_squares_across);
  }

  /// Nothing, if the arena has too much detail for cells of this size.
  std::optional<PatchGraph> run() {
    nodes_.emplace_back();
    divide(0, {-root_side / 2, -root_side / 2, root_side});
    if (nodes_.size() > max_nav_squares) return std::nullopt;
    connect_within(0);
    PatchGraph graph{cell_, std::move(patches_)};
    graph.starts.resize(graph.patches.size() + 1);
    for (const Join& join : joins_) {
      ++graph.starts[join.first];
      ++graph.starts[join.second];
    }
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    graph.neighbours.resize(joins_.size() * 2);
    for (const Join& join : joins_) {
      graph.neighbours[--graph.starts[join.first]] = {join.second, static_cast<std::uint8_t>(join.axis + 1)};
      graph.neighbours[--graph.starts[join.second]] = {join.first, join.axis};
    }
    return graph;
  }

 private:
  /// A leaf has `count` patches from `first`. Any other node has its four children there.
  struct Node {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool is_leaf = true;
  };

  /// `second` is further along the axis, which is 0 for x and 2 for z.
  struct Join {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    std::uint8_t axis = 0;
  };

  /// The floors of a square, as ranges of heights.
  using Floors = std::vector<std::pair<Fixed, Fixed>>;

  const std::vector<Fixed>& layers_at(const Vec3& spot, Fixed radius, std::int64_t state) {
    return finder_.layers_at(CollisionWorld(arena_, Decimal::whole(state)), arena_.on_plane(spot),
                             {radius, body_.height, body_.step});
  }

  void start_floors(const std::vector<Fixed>& layers) {
    floors_.clear();
    for (const Fixed height : layers) floors_.emplace_back(height, height);
  }

  /// False if the layers are not those of the floors so far.
  bool widen_floors(const std::vector<Fixed>& layers) {
    if (layers.size() != floors_.size()) return false;
    for (std::size_t i = 0; i < layers.size(); ++i)
      floors_[i] = {std::min(floors_[i].first, layers[i]), std::max(floors_[i].second, layers[i])};
    return true;
  }

  /// Whether a thinner and a wider body stand alike. If so, the body itself does anywhere on the square.
  bool is_open(const Square& square, std::int64_t state) {
    const Fixed half_diagonal = from_grid(square.side - cell_) * Fixed::ratio(71, 100);
    start_floors(layers_at(square.centre(), std::max(body_.radius - half_diagonal, body_.radius / 8), state));
    if (!widen_floors(layers_at(square.centre(), body_.radius + half_diagonal, state))) return false;
    const CollisionWorld world(arena_, Decimal::whole(state));
    // Nor may any corner hang over an edge.
    const auto is_even = [&](const std::pair<Fixed, Fixed>& floor) {
      for (std::uint32_t i = 0; i < 4; ++i) {
        const Vec3 corner = arena_.on_plane(corner_cell(square, i)) + Vec3{.y = floor.second};
        if (floor.first - world.ground_under(corner, {}) > body_.step / 2) return false;
      }
      return floor.second - floor.first <= body_.step / 2;
    };
    return floors_.empty() ? are_corners_alike(square, state) : std::ranges::all_of(floors_, is_even);
  }

  Vec3 corner_cell(const Square& square, std::uint32_t i) const {
    const std::int32_t far = square.side - cell_;
    return Square{square.x + (i % 2 == 0 ? 0 : far), square.z + (i < 2 ? 0 : far), cell_}.centre();
  }

  bool are_corners_alike(const Square& square, std::int64_t state) {
    for (std::uint32_t i = 0; i < 4; ++i) {
      if (!widen_floors(layers_at(corner_cell(square, i), body_.radius, state))) return false;
    }
    return true;
  }

  /// Whether `floors_`, which it sets, hold for all of the square.
  bool is_uniform(const Square& square, const SquareContents& contents, std::int64_t state) {
    if (square.side > cell_ && contents.has_edge) return square.side <= small_cells * cell_ && is_open(square, state);
    start_floors(layers_at(square.centre(), body_.radius, state));
    if (square.side == cell_ || !contents.has_slope) return true;
    if (!are_corners_alike(square, state)) return false;
    if (contents.is_terrain && floors_.size() == 1 && !arena_.has_floor && contents.lowest > arena_.kill_height) {
      floors_[0] = {contents.lowest, contents.highest + body_.radius * arena_.max_gradient};
      return true;
    }
    const auto are_close = [&](const auto& upper, const auto& lower) {
      return upper.first - lower.second < body_.height + from_grid(square.side) / 4;
    };
    const bool are_apart = floors_.size() > 1 && std::ranges::adjacent_find(floors_, are_close) == floors_.end();
    return are_apart || square.side <= modest_cells * cell_;
  }

  void add_patches(const Square& square, const SquareContents& contents, std::size_t first, std::int64_t state) {
    for (const auto& [low, high] : floors_) {
      const Patch patch{
          {{square.x, to_grid(low), square.z}, {square.x + square.side, to_grid(high), square.z + square.side}},
          static_cast<std::uint8_t>(contents.has_mover ? state + 1 : 0),
          false,
          square.side > cell_ && contents.has_slope && !contents.has_edge};
      const auto is_same = [&](const Patch& other) {
        return other.bounds.least == patch.bounds.least && other.bounds.most == patch.bounds.most;
      };
      const auto same = std::find_if(patches_.begin() + static_cast<std::ptrdiff_t>(first), patches_.end(), is_same);
      if (same == patches_.end()) {
        patches_.push_back(patch);
      } else {
        same->mover_states |= patch.mover_states;
      }
    }
  }

  /// False if it must be divided.
  bool try_leaf(const Square& square) {
    const bool is_off_plane = (arena_.plane == Plane::xy && (square.z > 0 || square.z + square.side <= 0)) ||
                              (arena_.plane == Plane::zy && (square.x > 0 || square.x + square.side <= 0));
    if (is_off_plane) return true;
    const SquareContents contents =
        contents_of(arena_, square.centre(), from_grid(square.side - cell_) / 2 + body_.radius);
    const bool is_rough =
        contents.has_edge && contents.is_terrain && square.side <= terrain_side_ && square.side > cell_;
    if (!contents.has_ground || is_rough) return true;
    const std::size_t first = patches_.size();
    for (std::int64_t state = 0; state <= (contents.has_mover ? 1 : 0); ++state) {
      if (!is_uniform(square, contents, state)) {
        patches_.resize(first);
        return false;
      }
      add_patches(square, contents, first, state);
    }
    if (patches_.size() == first + 1) patches_.back().is_alone = true;
    return true;
  }

  void divide(std::size_t node, const Square& square) {
    const auto first = static_cast<std::uint32_t>(patches_.size());
    if (nodes_.size() > max_nav_squares || try_leaf(square)) {
      nodes_[node] = {first, static_cast<std::uint32_t>(patches_.size()) - first};
      return;
    }
    const auto children = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node] = {children, 0, false};
    nodes_.resize(children + 4);
    for (std::uint32_t i = 0; i < 4; ++i) divide(children + i, square.quarter(i));
  }

  /// Of the patch, at its cell that is nearest to `near`.
  std::optional<std::int32_t> height_near(const Patch& patch, const GridPoint& near) {
    const GridBox& bounds = patch.bounds;
    if (bounds.least[1] == bounds.most[1]) return bounds.least[1];
    const auto inside = [&](std::size_t axis) {
      return std::clamp(near[axis], bounds.least[axis] + cell_ / 2, bounds.most[axis] - cell_ / 2);
    };
    const std::vector<Fixed>& layers =
        layers_at(from_grid(GridPoint{inside(0), 0, inside(2)}), body_.radius, patch.mover_states == 2 ? 1 : 0);
    if (layers.empty()) return std::nullopt;
    const Fixed middle = from_grid(bounds.least[1] + bounds.most[1]) / 2;
    return to_grid(std::ranges::min(layers, {}, [&](Fixed height) { return abs(height - middle); }));
  }

  bool can_walk_between(const Patch& a, const Patch& b, std::size_t axis) {
    if (a.mover_states != 0 && b.mover_states != 0 && (a.mover_states & b.mover_states) == 0) return false;
    if (a.is_sloped && b.is_sloped && a.is_alone && b.is_alone) return true;
    if (!a.is_sloped && !b.is_sloped) {
      if (std::max(a.bounds.most[1] - b.bounds.least[1], b.bounds.most[1] - a.bounds.least[1]) <= climb_) return true;
      if (std::max(a.bounds.least[1] - b.bounds.most[1], b.bounds.least[1] - a.bounds.most[1]) > climb_) return false;
    }
    GridPoint border = (a.side() < b.side() ? a : b).bounds.least;
    border[2 - axis] += cell_ / 2;
    border[axis] = a.bounds.most[axis];
    const std::optional<std::int32_t> first = height_near(a, border);
    const std::optional<std::int32_t> second = height_near(b, border);
    return first && second && std::abs(*first - *second) <= climb_;
  }

  /// Joins the patches on either side of the border of two nodes.
  void connect(const Node& a, const Node& b, std::uint8_t axis) {
    if (a.is_leaf && b.is_leaf) {
      for (std::uint32_t first = a.first; first < a.first + a.count; ++first) {
        for (std::uint32_t second = b.first; second < b.first + b.count; ++second) {
          if (can_walk_between(patches_[first], patches_[second], axis)) joins_.push_back({first, second, axis});
        }
      }
      return;
    }
    const std::uint32_t across = axis == 0 ? 1 : 2;
    for (const std::uint32_t along : {0U, 3 - across})
      connect(a.is_leaf ? a : nodes_[a.first + along + across], b.is_leaf ? b : nodes_[b.first + along], axis);
  }

  void connect_within(std::size_t index) {
    if (nodes_[index].is_leaf) return;
    const std::uint32_t first = nodes_[index].first;
    for (std::uint32_t i = 0; i < 4; ++i) connect_within(first + i);
    for (const std::uint32_t row : {0U, 2U}) connect(nodes_[first + row], nodes_[first + row + 1], 0);
    for (const std::uint32_t column : {0U, 1U}) connect(nodes_[first + column], nodes_[first + column + 2], 2);
  }

  const Arena& arena_;
  Body body_;
  std::int32_t cell_;
  std::int32_t climb_ = 0;
  std::int32_t terrain_side_ = 0;
  LayerFinder finder_;
  Floors floors_;
  std::vector<Node> nodes_;
  std::vector<Patch> patches_;
  std::vector<Join> joins_;
};

/// From a quarter to a half of the body's radius, unless the solids' outlines alone would take too many of those.
std::int32_t first_cell(const Arena& arena, const Body& body) {
  std::int64_t outlines = 0;
  for (const Solid& solid : arena.solids.all())
    outlines += std::int64_t{to_grid(solid.half_width + solid.half_depth)} * 4;
  constexpr std::int64_t squares_for_a_cell = 16;
  return power_of_two_within(std::max<std::int64_t>(to_grid(body.radius) * 9 / 20,
                                                    outlines * squares_for_a_cell * 2 / std::int64_t{max_nav_squares}));
}

}  // namespace

PatchGraph sample_arena(const Arena& arena, const Body& body) {
  for (std::int32_t cell = first_cell(arena, body);; cell *= 2) {
    if (std::optional<PatchGraph> graph = Sampler(arena, body, cell).run()) return *std::move(graph);
  }
}

}  // namespace riposte::sim
