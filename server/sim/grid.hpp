#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/world.hpp"

namespace riposte::sim {

/// Finds the living units near a point. It is derived from the world, and no result depends on its order.
///
/// The cells wrap round a square table sized to the number of units. So memory does not grow with the world, and
/// even the widest search visits each unit once.
class Grid {
 public:
  void rebuild(std::span<const Unit> units);

  /// Calls `visit(place)` for each unit that stood within `reach` of `centre` in the ground plane at the last
  /// rebuild, and perhaps for some that stood up to 2 cm further.
  template <class Visit>
  void for_each_near(const Vec3& centre, Fixed reach, Visit visit) const {
    const std::int64_t x = coarse(centre.x);
    const std::int64_t z = coarse(centre.z);
    const std::int64_t range = coarse(reach) + 2;
    const auto scan = [&](std::size_t from_cell, std::size_t to_cell) {
      for (std::uint32_t i = starts_[from_cell]; i < starts_[to_cell]; ++i) {
        const Entry& entry = entries_[i];
        const std::int64_t dx = entry.x - x;
        const std::int64_t dz = entry.z - z;
        if (dx * dx + dz * dz <= (range + 1) * (range + 1)) visit(std::size_t{entry.place});
      }
    };
    const std::size_t column = wrap(x - range);
    const std::size_t columns = cells_across(x, range);
    const std::size_t rows = cells_across(z, range);
    for (std::size_t i = 0; i < rows; ++i) {
      const std::size_t row = ((wrap(z - range) + i) & (side_ - 1)) * side_;
      scan(row + column, row + std::min(side_, column + columns));
      if (column + columns > side_) scan(row, row + column + columns - side_);
    }
  }

 private:
  /// Positions are kept in 1/256 m, and a cell is 4 m wide: about one blade's reach.
  static constexpr int coarse_bits = 8;
  static constexpr int cell_bits = coarse_bits + 2;

  struct Entry {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::uint32_t place = 0;
  };

  static std::int64_t coarse(Fixed metres) { return metres.raw >> (Fixed::fraction_bits - coarse_bits); }
  std::size_t wrap(std::int64_t at) const { return static_cast<std::size_t>(at >> cell_bits) & (side_ - 1); }
  std::size_t cell_of(const Entry& entry) const { return wrap(entry.z) * side_ + wrap(entry.x); }
  std::size_t cells_across(std::int64_t at, std::int64_t range) const {
    return std::min(side_, static_cast<std::size_t>(((at + range) >> cell_bits) - ((at - range) >> cell_bits) + 1));
  }

  std::size_t side_ = 1;                     ///< A power of two.
  std::vector<std::uint32_t> starts_{0, 0};  ///< Where each cell begins in `entries_`, and then their end.
  std::vector<Entry> entries_;
  std::vector<Entry> unsorted_;
};

}  // namespace riposte::sim
