#include "sim/solid_index.hpp"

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
    bounds_.push_back({least.x, most.x, least.z, most.z});
  }
  corner_ = {std::ranges::min(bounds_, {}, &Bounds::least_x).least_x, zero,
             std::ranges::min(bounds_, {}, &Bounds::least_z).least_z};
  const Fixed widest = std::max(std::ranges::max(bounds_, {}, &Bounds::most_x).most_x - corner_.x,
                                std::ranges::max(bounds_, {}, &Bounds::most_z).most_z - corner_.z);
  while (static_cast<std::size_t>(widest.raw >> cell_bits_) >= side) ++cell_bits_;

  cells_.resize(side * side);
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    const Cells cells = cells_of(bounds_[i]);
    for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
      for (std::size_t column = cells.first_column; column <= cells.last_column; ++column) {
        cells_[row * side + column].push_back(
            {static_cast<std::uint16_t>(i), row == cells.first_row, column == cells.first_column});
      }
    }
  }
}

}  // namespace riposte::sim
