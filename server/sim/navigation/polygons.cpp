#include "sim/navigation/polygons.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace riposte::sim {
namespace {

constexpr std::uint32_t no_polygon = std::numeric_limits<std::uint32_t>::max();

/// A polygon within so many cells of a broad one is a fringe of that. It goes, unless it is the way to somewhere.
constexpr std::int32_t fringe_cells = 3;

std::int64_t width_of(const GridBox& box, std::size_t axis) { return box.most[axis] - box.least[axis]; }

/// Grows a rectangle from each patch that is still free, the largest first, by whole strips of patches.
class RectangleGrower {
 public:
  RectangleGrower(const PatchGraph& graph, const Body& body)
      : graph_(graph), most_rise_(to_grid(body.height) / 2), owners_(graph.patches.size(), no_polygon) {}

  /// Gives each patch's polygon.
  std::vector<std::uint32_t> run(std::vector<NavPolygon>& polygons) && {
    std::vector<std::uint32_t> seeds(graph_.patches.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, std::ranges::greater{}, [&](std::uint32_t i) { return graph_.patches[i].side(); });
    for (const std::uint32_t seed : seeds) {
      if (owners_[seed] != no_polygon) continue;
      polygon_ = static_cast<std::uint32_t>(polygons.size());
      grow_from(seed);
      polygons.push_back({.bounds = whole_.bounds, .has_mover = whole_.mover_states != 0});
    }
    return std::move(owners_);
  }

 private:
  /// One side of the rectangle.
  struct Front {
    std::vector<std::uint32_t> beyond;  ///< The patches next to it.
    std::int32_t thickness = 0;         ///< The side of the largest of those.
    bool is_stopped = false;
  };

  void grow_from(std::uint32_t seed) {
    whole_ = graph_.patches[seed];
    owners_[seed] = polygon_;
    fronts_ = {};
    note_fronts(seed);
    for (;;) {
      // The thickest strip comes first, since a thin one leaves the other sides out of line with the quadtree.
      Front& front =
          *std::ranges::max_element(fronts_, {}, [](const Front& f) { return f.is_stopped ? 0 : f.thickness; });
      if (front.is_stopped || front.thickness == 0) return;
      if (!take_strip(static_cast<std::size_t>(&front - fronts_.data()))) front.is_stopped = true;
    }
  }

  void note_fronts(std::uint32_t member) {
    for (const PatchNeighbour& next : graph_.neighbours_of(member)) {
      if (edge_at(graph_.patches[member].bounds, next.side) != edge_at(whole_.bounds, next.side)) continue;
      Front& front = fronts_.at(next.side);
      front.beyond.push_back(next.patch);
      front.thickness = std::max(front.thickness, graph_.patches[next.patch].side());
    }
  }

  /// Adds a patch to those of the strip. False if it rules the strip out.
  bool claim(std::uint32_t index, const GridBox& strip, Patch& grown) {
    const Patch& patch = graph_.patches[index];
    const auto overlap = [&](std::size_t axis) {
      return std::min(patch.bounds.most[axis], strip.most[axis]) -
             std::max(patch.bounds.least[axis], strip.least[axis]);
    };
    if (overlap(0) <= 0 || overlap(2) <= 0 || owners_[index] == polygon_) return true;
    if (overlap(0) < patch.side() || overlap(2) < patch.side() || owners_[index] != no_polygon ||
        patch.mover_states != whole_.mover_states)
      return false;
    owners_[index] = polygon_;
    strip_.push_back(index);
    grown.bounds.add(patch.bounds);
    grown.is_alone &= patch.is_alone;
    // Its heights must tell it from the floors above and below.
    return (grown.is_alone && grown.mover_states == 0) || width_of(grown.bounds, 1) <= most_rise_;
  }

  /// Whether every border within the strip can be walked over, and so can all of that with the rectangle.
  bool is_seamless(const GridBox& strip, std::size_t side) const {
    std::int64_t closed = 0;
    std::int64_t area = 0;
    for (const std::uint32_t member : strip_) {
      const std::int64_t width = graph_.patches[member].side();
      area += width * width;
      closed += width * 4;
      for (const PatchNeighbour& next : graph_.neighbours_of(member)) {
        if (owners_[next.patch] == polygon_) closed -= std::min<std::int64_t>(width, graph_.patches[next.patch].side());
      }
    }
    const std::int64_t along = width_of(strip, axis_along(side));
    const std::int64_t across = width_of(strip, axis_across(side));
    return area == along * across && closed == along + across * 2;
  }

  bool take_strip(std::size_t side) {
    Front& front = fronts_.at(side);
    GridBox strip = whole_.bounds;
    const std::int32_t edge = edge_at(strip, side);
    strip.least[axis_across(side)] = side % 2 == 0 ? edge - front.thickness : edge;
    strip.most[axis_across(side)] = side % 2 == 0 ? edge : edge + front.thickness;

    Patch grown = whole_;
    strip_.clear();
    bool fits = std::ranges::all_of(front.beyond, [&](std::uint32_t next) { return claim(next, strip, grown); });
    for (std::size_t i = 0; fits && i < strip_.size(); ++i) {
      fits = std::ranges::all_of(graph_.neighbours_of(strip_[i]),
                                 [&](const PatchNeighbour& next) { return claim(next.patch, strip, grown); });
    }
    if (!fits || !is_seamless(strip, side)) {
      for (const std::uint32_t member : strip_) owners_[member] = no_polygon;
      return false;
    }
    whole_ = grown;
    front.beyond.clear();
    front.thickness = 0;
    for (const std::uint32_t member : strip_) note_fronts(member);
    return true;
  }

  const PatchGraph& graph_;
  std::int32_t most_rise_;
  std::vector<std::uint32_t> owners_;
  std::uint32_t polygon_ = 0;
  Patch whole_;  ///< The rectangle so far, which need not be square.
  std::array<Front, side_count> fronts_;
  std::vector<std::uint32_t> strip_;
};

/// Part of a polygon's border that leads to another.
struct Opening {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint8_t side = 0;
  std::int32_t start = 0;
  std::int32_t end = 0;

  friend auto operator<=>(const Opening&, const Opening&) = default;
};

/// By the polygons that they leave and lead to.
std::vector<Opening> openings_of(const PatchGraph& graph, const std::vector<std::uint32_t>& owners) {
  std::vector<Opening> parts;
  for (std::uint32_t index = 0; index < owners.size(); ++index) {
    for (const PatchNeighbour& next : graph.neighbours_of(index)) {
      if (owners[index] == owners[next.patch]) continue;
      const GridBox& a = graph.patches[index].bounds;
      const GridBox& b = graph.patches[next.patch].bounds;
      const std::size_t along = axis_along(next.side);
      parts.push_back({owners[index], owners[next.patch], next.side, std::max(a.least[along], b.least[along]),
                       std::min(a.most[along], b.most[along])});
    }
  }
  std::ranges::sort(parts);
  std::vector<Opening> openings;
  for (const Opening& part : parts) {
    Opening* last = openings.empty() ? nullptr : &openings.back();
    if (last != nullptr &&
        std::tie(last->from, last->to, last->side, last->end) == std::tie(part.from, part.to, part.side, part.start)) {
      last->end = part.end;
    } else {
      openings.push_back(part);
    }
  }
  return openings;
}

/// A level's walls are seldom smooth. The slivers along them would be most of what a search looks at.
class FringeTrimmer {
 public:
  FringeTrimmer(const std::vector<NavPolygon>& polygons, const std::vector<Opening>& openings, std::int32_t cell)
      : polygons_(polygons), openings_(openings), reach_(fringe_cells * cell), is_gone_(polygons.size()) {}

  std::vector<bool> run() && {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (auto index = static_cast<std::uint32_t>(polygons_.size()); index-- > 0;) {
        if (is_gone_[index] || is_broad(index) || polygons_[index].has_mover || !is_fringe(index) || is_needed(index))
          continue;
        is_gone_[index] = has_changed = true;
      }
    }
    return std::move(is_gone_);
  }

 private:
  std::span<const Opening> leaving(std::uint32_t polygon) const {
    return std::ranges::equal_range(openings_, polygon, {}, &Opening::from);
  }

  bool is_broad(std::uint32_t polygon) const {
    return std::min(width_of(polygons_[polygon].bounds, 0), width_of(polygons_[polygon].bounds, 2)) > reach_;
  }

  bool is_fringe(std::uint32_t polygon) const {
    const GridBox& inner = polygons_[polygon].bounds;
    const auto holds_it = [&](const Opening& next) {
      const GridBox& outer = polygons_[next.to].bounds;
      return is_broad(next.to) && std::max({outer.least[0] - inner.least[0], outer.least[2] - inner.least[2],
                                            inner.most[0] - outer.most[0], inner.most[2] - outer.most[2]}) <= reach_;
    };
    return std::ranges::any_of(leaving(polygon), [&](const Opening& next) {
      return holds_it(next) || (!is_broad(next.to) && std::ranges::any_of(leaving(next.to), holds_it));
    });
  }

  /// Whether some of its neighbours have no way to the others, but through it or through a door.
  bool is_needed(std::uint32_t polygon) {
    apart_.clear();
    for (const Opening& next : leaving(polygon)) {
      if (!is_gone_[next.to] && std::ranges::count(apart_, next.to) == 0) apart_.push_back(next.to);
    }
    if (std::ranges::any_of(apart_, [&](std::uint32_t next) { return polygons_[next].has_mover; })) return true;
    std::size_t joined = std::min<std::size_t>(1, apart_.size());
    for (std::size_t i = 0; i < joined; ++i) {
      for (std::size_t other = joined; other < apart_.size(); ++other) {
        if (std::ranges::binary_search(leaving(apart_[i]), apart_[other], {}, &Opening::to))
          std::swap(apart_[other], apart_[joined++]);
      }
    }
    return joined < apart_.size();
  }

  const std::vector<NavPolygon>& polygons_;
  const std::vector<Opening>& openings_;
  std::int32_t reach_;
  std::vector<bool> is_gone_;
  std::vector<std::uint32_t> apart_;
};

/// A body was only tried in the middles of cells, so that is where the opening ends.
NavEdge edge_of(const Opening& opening, const GridBox& from, std::uint32_t to, std::int32_t cell) {
  NavEdge edge{.to = to};
  for (GridPoint* end : {&edge.first, &edge.second}) (*end)[axis_across(opening.side)] = edge_at(from, opening.side);
  edge.first[axis_along(opening.side)] = opening.start + cell / 2;
  edge.second[axis_along(opening.side)] = opening.end - cell / 2;
  if (opening.side == 1 || opening.side == 2) std::swap(edge.first, edge.second);
  return edge;
}

}  // namespace

PolygonGraph join_patches(const PatchGraph& graph, const Body& body) {
  std::vector<NavPolygon> polygons;
  const std::vector<Opening> openings = openings_of(graph, RectangleGrower(graph, body).run(polygons));
  const std::vector<bool> is_gone = FringeTrimmer(polygons, openings, graph.cell).run();

  PolygonGraph joined;
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    places.push_back(static_cast<std::uint32_t>(joined.polygons.size()));
    if (!is_gone[i]) joined.polygons.push_back(polygons[i]);
  }
  for (const Opening& opening : openings) {
    if (is_gone[opening.from] || is_gone[opening.to]) continue;
    joined.edges.push_back(
        {places[opening.from], edge_of(opening, polygons[opening.from].bounds, places[opening.to], graph.cell)});
  }
  return joined;
}

}  // namespace riposte::sim
