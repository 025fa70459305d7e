#include "bench/floor.hpp"

#include <cmath>
#include <numeric>

namespace riposte::bench {
namespace {

constexpr int cell_bits = 10;
constexpr std::int32_t body_reach = 205;
constexpr std::int32_t blade_reach = 627;

}  // namespace

std::vector<Floor::Spot> Floor::spots_of(const Poses& poses) {
  const auto steps = [](float metres) { return static_cast<std::int32_t>(metres * 256); };
  std::vector<Spot> spots;
  spots.reserve(poses.feet.size());
  for (const Point& feet : poses.feet) spots.push_back({steps(feet[0]), steps(feet[2]), body_reach});
  for (const Stroke& stroke : poses.strokes) spots[stroke.owner].reach = blade_reach;
  return spots;
}

std::int64_t Floor::tick(std::span<const Spot> spots) {
  // The grid covers the crowd with a margin, so that no search runs off its edge.
  const auto side = static_cast<std::int32_t>(std::sqrt(static_cast<double>(spots.size()))) + 8;
  const auto line = [&](std::int32_t at) { return (at >> cell_bits) + side / 2; };
  const auto cell = [&](std::int32_t column, std::int32_t row) {
    return static_cast<std::size_t>(std::ptrdiff_t{row} * side + column);
  };
  starts_.assign(cell(1, side), 0);
  for (const Spot& spot : spots) ++starts_.at(cell(line(spot.x), line(spot.z)));
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(spots.size());
  for (const Spot& spot : spots) sorted_[--starts_[cell(line(spot.x), line(spot.z))]] = spot;

  std::int64_t found = -std::ssize(spots);
  for (const Spot& spot : spots) {
    for (std::int32_t row = line(spot.z - spot.reach); row <= line(spot.z + spot.reach); ++row) {
      const std::uint32_t end = starts_[cell(line(spot.x + spot.reach) + 1, row)];
      for (std::uint32_t i = starts_[cell(line(spot.x - spot.reach), row)]; i < end; ++i) {
        const std::int32_t x = sorted_[i].x - spot.x;
        const std::int32_t z = sorted_[i].z - spot.z;
        found += x * x + z * z <= spot.reach * spot.reach ? 1 : 0;
      }
    }
  }
  return found;
}

}  // namespace riposte::bench
