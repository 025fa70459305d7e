#include "sim/collision/solid_index.hpp"

#include <utility>

#include "core/ensure.hpp"
#include "sim/limits.hpp"

namespace riposte::sim {

SolidIndex::SolidIndex(std::vector<Solid> solids) : solids_(std::move(solids)) {
  ensure(solids_.size() <= max_solids, "an arena's solids have been counted");
  if (solids_.empty()) return;
  for (const Solid& solid : solids_) {
    const Vec3 least = solid.base - solid.extent();
    const Vec3 most = solid.base + solid.extent();
    const Vec3& travel = solid.travel;
    bounds_.push_back({least.x + std::min(zero, travel.x), most.x + std::max(zero, travel.x),
                       least.z + std::min(zero, travel.z), most.z + std::max(zero, travel.z)});
    has_movers_ |= solid.variable != VariableIndex::none;
  }
  along_x_ = Axis(bounds_, &Bounds::least_x, &Bounds::most_x);
  along_z_ = Axis(bounds_, &Bounds::least_z, &Bounds::most_z);
}

SolidIndex::Axis::Axis(const std::vector<Bounds>& bounds, Fixed Bounds::*least, Fixed Bounds::*most)
    : origin(std::ranges::min(bounds, {}, least).*least),
      words((bounds.size() + 63) / 64),
      begun(words * bands),
      unended(words * bands) {
  const Fixed width = std::ranges::max(bounds, {}, most).*most - origin;
  while (width.raw >> band_bits >= bands) ++band_bits;
  for (std::size_t solid = 0; solid < bounds.size(); ++solid) {
    const std::uint64_t bit = std::uint64_t{1} << solid % 64;
    for (std::size_t band = 0; band < bands; ++band) {
      if (band_of(bounds[solid].*least) <= band) begun[band * words + solid / 64] |= bit;
      if (band_of(bounds[solid].*most) >= band) unended[band * words + solid / 64] |= bit;
    }
  }
}

}  // namespace riposte::sim
