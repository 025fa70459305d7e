#include "bench/detour.hpp"

#include <cmath>

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "bench/measure.hpp"
#include "support/sim/reals.hpp"

namespace riposte::bench {
namespace {

using Floats = std::array<float, 3>;

/// Recast's manual advises a half or a third of the body's radius, and half of that for the height.
constexpr float cell_width = 0.2F;
constexpr float cell_height = 0.1F;

float float_of(Fixed metres) { return static_cast<float>(test::real(metres)); }
Floats floats_of(const Vec3& at) { return {float_of(at.x), float_of(at.y), float_of(at.z)}; }
int cells_in(Fixed metres, float cell) { return static_cast<int>(std::lround(float_of(metres) / cell)); }

template <class Part>
std::unique_ptr<Part, void (*)(Part*)> owned(Part* part, void (*release)(Part*)) {
  return {part, release};
}

void rasterize(rcContext& context, const sim::Level& level, int climb, rcHeightfield& field) {
  const Floats least = floats_of(sim::from_grid(level.bounds().least));
  const Floats most = floats_of(sim::from_grid(level.bounds().most) + Vec3{.y = one});
  int width = 0;
  int depth = 0;
  rcCalcGridSize(least.data(), most.data(), cell_width, &width, &depth);
  require(rcCreateHeightfield(&context, field, width, depth, least.data(), most.data(), cell_width, cell_height),
          "Recast has no room");
  for (const sim::Triangle& triangle : level.triangles()) {
    const auto corner = [&](std::size_t i) { return floats_of(sim::from_grid(triangle.corners.at(i))); };
    const bool is_ground = triangle.is_within(Fixed::ratio(119, 100));
    rcRasterizeTriangle(&context, corner(0).data(), corner(1).data(), corner(2).data(),
                        is_ground ? RC_WALKABLE_AREA : RC_NULL_AREA, field, climb);
  }
}

/// The other settings are those of Recast's own demo.
void build_polygons(const sim::Level& level, const sim::Body& body, rcPolyMesh& polygons) {
  const int climb = cells_in(body.step, cell_height) + 1;
  const int height = cells_in(body.height, cell_height);
  rcContext context(false);
  const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
  rasterize(context, level, climb, *field);
  rcFilterLowHangingWalkableObstacles(&context, climb, *field);
  rcFilterLedgeSpans(&context, height, climb, *field);
  rcFilterWalkableLowHeightSpans(&context, height, *field);
  const auto compact = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  require(rcBuildCompactHeightfield(&context, height, climb, *field, *compact) &&
              rcErodeWalkableArea(&context, cells_in(body.radius, cell_width), *compact) &&
              rcBuildDistanceField(&context, *compact) && rcBuildRegions(&context, *compact, 0, 64, 400) &&
              rcBuildContours(&context, *compact, 1.3F, 60, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons),
          "Recast could not build its mesh");
}

}  // namespace

struct Detour::Parts {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  int polygons = 0;
  std::array<dtPolyRef, 512> corridor{};
  std::array<Floats, 512> corners{};
};

Detour::Detour(const sim::Level& level, const sim::Body& body) : parts_(std::make_unique<Parts>()) {
  const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  build_polygons(level, body, *polygons);
  std::fill_n(polygons->flags, polygons->npolys, 1);
  parts_->polygons = polygons->npolys;

  dtNavMeshCreateParams made{};
  made.verts = polygons->verts;
  made.vertCount = polygons->nverts;
  made.polys = polygons->polys;
  made.polyFlags = polygons->flags;
  made.polyAreas = polygons->areas;
  made.polyCount = polygons->npolys;
  made.nvp = polygons->nvp;
  std::ranges::copy(polygons->bmin, std::begin(made.bmin));
  std::ranges::copy(polygons->bmax, std::begin(made.bmax));
  made.walkableHeight = float_of(body.height);
  made.walkableRadius = float_of(body.radius);
  made.walkableClimb = float_of(body.step);
  made.cs = cell_width;
  made.ch = cell_height;
  made.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&made, &data, &size) &&
              dtStatusSucceed(parts_->mesh.init(data, size, DT_TILE_FREE_DATA)) &&
              dtStatusSucceed(parts_->query.init(&parts_->mesh, 2048)),
          "Detour could not take the mesh");
}

Detour::~Detour() = default;

int Detour::polygons() const { return parts_->polygons; }

std::optional<double> Detour::find(const Vec3& from, const Vec3& goal) {
  Parts& parts = *parts_;
  constexpr Floats reach{1, 1, 1};
  std::array<dtPolyRef, 2> ends{};
  std::array<Floats, 2> points{};
  parts.query.findNearestPoly(floats_of(from).data(), reach.data(), &parts.filter, ends.data(), points[0].data());
  parts.query.findNearestPoly(floats_of(goal).data(), reach.data(), &parts.filter, &ends[1], points[1].data());
  int length = 0;
  const dtStatus status = parts.query.findPath(ends[0], ends[1], points[0].data(), points[1].data(), &parts.filter,
                                               parts.corridor.data(), &length, static_cast<int>(parts.corridor.size()));
  if (!dtStatusSucceed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return std::nullopt;
  int count = 0;
  parts.query.findStraightPath(points[0].data(), points[1].data(), parts.corridor.data(), length,
                               parts.corners[0].data(), nullptr, nullptr, &count,
                               static_cast<int>(parts.corners.size()));
  double metres = 0;
  for (std::size_t i = 1; std::cmp_less(i, count); ++i)
    metres += std::hypot(parts.corners.at(i)[0] - parts.corners.at(i - 1)[0],
                         parts.corners.at(i)[2] - parts.corners.at(i - 1)[2]);
  return metres;
}

}  // namespace riposte::bench
