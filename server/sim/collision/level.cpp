#include "sim/collision/level.hpp"

#include <algorithm>
#include <utility>

#include "sim/limits.hpp"

namespace riposte::sim {
namespace {

/// The last byte is the version of the format.
constexpr std::array<std::uint8_t, 9> level_signature{'R', 'I', 'P', 'L', 'E', 'V', 'E', 'L', 1};

using CornerIndices = std::array<std::uint32_t, 3>;

struct IndexedMesh {
  std::vector<GridPoint> vertices;
  std::vector<CornerIndices> corners;
  std::vector<Triangle> triangles;
};

void drop_doubles(std::vector<Triangle>& triangles) {
  std::erase_if(triangles, [](const Triangle& each) {
    return each.blocks == 0 || each.normal() == std::array<std::int64_t, 3>{};
  });
  for (Triangle& triangle : triangles) std::ranges::sort(triangle.corners);
  std::ranges::sort(triangles, {}, &Triangle::corners);
  std::size_t kept = 0;
  for (const Triangle& triangle : triangles) {
    if (kept > 0 && triangles[kept - 1].corners == triangle.corners) {
      triangles[kept - 1].blocks |= triangle.blocks;
    } else {
      triangles[kept++] = triangle;
    }
  }
  triangles.resize(kept);
}

/// Adds the next number to `value`. False if there is none, or if the sum is out of range.
template <class Integer>
bool take_change(ByteView& in, Integer& value, std::int64_t least, std::int64_t most) {
  const std::optional<std::uint64_t> code = take_varint(in);
  const Wide sum = Wide{value} + unzigzag(code.value_or(0));
  value = static_cast<Integer>(sum);
  return code && least <= sum && sum <= most;
}

bool take_vertices(ByteView& in, std::uint64_t count, std::vector<GridPoint>& vertices) {
  constexpr std::int64_t reach = to_grid(world_reach);
  GridPoint at{};
  for (vertices.reserve(static_cast<std::size_t>(count)); vertices.size() < count; vertices.push_back(at)) {
    if (!std::ranges::all_of(at, [&](std::int32_t& part) { return take_change(in, part, -reach, reach); }))
      return false;
  }
  return true;
}

bool take_triangles(ByteView& in, std::uint64_t count, IndexedMesh& mesh) {
  CornerIndices last{};
  mesh.corners.reserve(static_cast<std::size_t>(count));
  mesh.triangles.reserve(static_cast<std::size_t>(count));
  while (mesh.triangles.size() < count) {
    Triangle& triangle = mesh.triangles.emplace_back();
    for (std::size_t i = 0; i < 3; ++i) {
      if (i > 0) last.at(i) = last.at(i - 1);
      if (!take_change(in, last.at(i), 0, std::ssize(mesh.vertices) - 1)) return false;
      triangle.corners.at(i) = mesh.vertices[last.at(i)];
    }
    if (!take_change(in, triangle.blocks, 1, blocks_all)) return false;
    mesh.corners.push_back(last);
  }
  return true;
}

/// Seen from above, an edge is open unless it has as many triangles on its left as on its right.
void mark_open_edges(IndexedMesh& mesh) {
  struct Edge {
    std::uint64_t ends = 0;
    std::uint32_t triangle = 0;
    std::uint8_t bit = 0;
    std::int8_t side = 0;
  };
  std::vector<Edge> edges;
  edges.reserve(mesh.triangles.size() * 3);
  for (std::uint32_t place = 0; place < mesh.triangles.size(); ++place) {
    const auto& [a, b, c] = mesh.triangles[place].corners;
    const std::int64_t area = std::int64_t{b[0] - a[0]} * (c[2] - a[2]) - std::int64_t{b[2] - a[2]} * (c[0] - a[0]);
    for (std::size_t i = 0; i < 3 && area != 0 && (mesh.triangles[place].blocks & blocks_bodies) != 0; ++i) {
      const std::uint32_t from = mesh.corners[place].at(i);
      const std::uint32_t to = mesh.corners[place].at((i + 1) % 3);
      edges.push_back({std::uint64_t{std::min(from, to)} << 32 | std::max(from, to), place,
                       static_cast<std::uint8_t>(1 << i),
                       static_cast<std::int8_t>((area > 0) == (from < to) ? 1 : -1)});
    }
  }
  std::ranges::sort(edges, {}, &Edge::ends);
  for (auto first = edges.begin(), last = first; first != edges.end(); first = last) {
    int balance = 0;
    for (; last != edges.end() && last->ends == first->ends; ++last) balance += last->side;
    for (auto edge = first; edge != last && balance != 0; ++edge)
      mesh.triangles[edge->triangle].open_edges |= edge->bit;
  }
}

}  // namespace

Bytes encode_level(std::vector<Triangle> triangles) {
  drop_doubles(triangles);
  std::vector<GridPoint> vertices;
  vertices.reserve(triangles.size() * 3);
  for (const Triangle& triangle : triangles)
    vertices.insert(vertices.end(), triangle.corners.begin(), triangle.corners.end());
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());

  Bytes out(level_signature.begin(), level_signature.end());
  put_varint(out, vertices.size());
  put_varint(out, triangles.size());
  GridPoint last{};
  for (const GridPoint& vertex : vertices) {
    for (std::size_t axis = 0; axis < 3; ++axis) put_varint(out, zigzag(vertex.at(axis) - last.at(axis)));
    last = vertex;
  }
  std::int64_t last_first = 0;
  for (const Triangle& triangle : triangles) {
    std::int64_t before = last_first;
    for (const GridPoint& corner : triangle.corners) {
      const std::int64_t index = std::ranges::lower_bound(vertices, corner) - vertices.begin();
      put_varint(out, zigzag(index - std::exchange(before, index)));
      if (&corner == triangle.corners.data()) last_first = index;
    }
    put_varint(out, zigzag(triangle.blocks));
  }
  return out;
}

Result<std::shared_ptr<const Level>> Level::read(Bytes bytes) {
  ByteView in = bytes;
  const ByteView name = ByteView(level_signature).first(level_signature.size() - 1);
  if (in.size() < level_signature.size() || !std::ranges::equal(in.first(name.size()), name))
    return Error{"is not a Riposte level"};
  if (in[name.size()] != level_signature.back()) return Error{"is a level from a newer release"};
  in = in.subspan(level_signature.size());
  const std::uint64_t vertices = take_varint(in).value_or(0);
  const std::uint64_t triangles = take_varint(in).value_or(0);
  if (triangles > max_level_triangles)
    return Error{"has more than " + std::to_string(max_level_triangles) + " triangles"};
  IndexedMesh mesh;
  if (triangles == 0 || vertices > triangles * 3 || vertices * 3 + triangles * 4 > in.size() ||
      !take_vertices(in, vertices, mesh.vertices) || !take_triangles(in, triangles, mesh) || !in.empty())
    return Error{"is a damaged level"};
  mark_open_edges(mesh);
  return std::shared_ptr<const Level>(new Level(std::move(bytes), mesh.triangles));
}

Level::Level(Bytes bytes, const std::vector<Triangle>& triangles) : bytes_(std::move(bytes)) {
  std::vector<GridBox> boxes(triangles.size());
  std::ranges::transform(triangles, boxes.begin(), &Triangle::bounds);
  std::vector<std::uint32_t> order;
  tree_ = BoxTree(boxes, order);
  triangles_.reserve(order.size());
  for (const std::uint32_t place : order) triangles_.push_back(triangles[place]);
}

}  // namespace riposte::sim
