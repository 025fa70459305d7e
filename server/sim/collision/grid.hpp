#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/vec3.hpp"

namespace riposte::sim {

/// Finds the living units near a point. It is derived from the world, and no result depends on its order.
///
/// The cells wrap round a square table sized to the number of units. So memory does not grow with the world, and
/// even the widest search visits each unit once.
class Grid {
 public:
  /// Empties it, for a world of so many units. Each that is to be found is then added, and then it is sorted.
  void begin(std::size_t units);
  void add(std::uint32_t place, const Vec3& position) {
    const std::int32_t x = coarse(position.x);
    const std::int32_t z = coarse(position.z);
    const std::uint32_t cell = wrap(z) * side_ + wrap(x);
    ++starts_[cell];
    unsorted_[count_++] = {x, z, place, cell};
  }
  void sort();

  /// Some units have since moved by up to `distance`, so searches are to reach that much further.
  void loosen(Fixed distance) { slack_ += distance; }

  /// Calls `visit(place)` for each unit within `reach` of `centre` in the ground plane, and perhaps for some further.
  template <class Visit>
  void for_each_near(const Vec3& centre, Fixed reach, Visit visit) const {
    for_each_entry(centre, reach, [&](std::size_t place, std::int64_t, std::int64_t) { visit(place); });
  }

  /// Likewise for those within `reach` of the line that goes `half` either way from `centre`.
  template <class Visit>
  void for_each_along(const Vec3& centre, const Vec3& half, Fixed reach, Visit visit) const {
    const Fixed size = length(flat(half));
    const std::int64_t x = wide(half.x);
    const std::int64_t z = wide(half.z);
    // The line's own rounding turns it by up to a step and a half at its ends.
    const std::int64_t most = (wide(reach + slack_) + 5) * (wide(size) + 3);
    for_each_entry(centre, size + reach, [&](std::size_t place, std::int64_t dx, std::int64_t dz) {
      const std::int64_t aside = dx * z - dz * x;
      if (-most <= aside && aside <= most) visit(place);
    });
  }

  /// Sets `places` to the units that have another within `reach` in the ground plane, and perhaps some that have not.
  void find_crowded(Fixed reach, std::vector<std::uint32_t>& places) const;

 private:
  /// Calls `visit(place, dx, dz)`, with the unit's coarse offset from `centre`.
  template <class Visit>
  void for_each_entry(const Vec3& centre, Fixed reach, Visit visit) const {
    const std::int64_t x = wide(centre.x);
    const std::int64_t z = wide(centre.z);
    const std::int64_t range = wide(reach + slack_) + 2;
    const std::uint32_t column = wrap(x - range);
    const std::uint32_t columns = cells_across(x, range);
    // A row is in two runs if the search passes the table's edge.
    const std::uint32_t runs = column + columns > side_ ? 2 : 1;
    for (std::uint32_t run = 0; run < runs; ++run) {
      const std::uint32_t first = run == 0 ? column : 0;
      const std::uint32_t last = run == 0 ? std::min(side_, column + columns) : column + columns - side_;
      for (std::uint32_t i = 0, rows = cells_across(z, range); i < rows; ++i) {
        const std::uint32_t row = ((wrap(z - range) + i) & (side_ - 1)) * side_;
        for (std::uint32_t at = starts_[row + first], end = starts_[row + last]; at < end; ++at) {
          const Entry& entry = entries_[at];
          const std::int64_t dx = entry.x - x;
          const std::int64_t dz = entry.z - z;
          if (dx * dx + dz * dz <= (range + 1) * (range + 1)) visit(std::size_t{entry.place}, dx, dz);
        }
      }
    }
  }

  /// Positions are kept in 1/256 m, and a cell is 4 m wide: about one blade's reach.
  static constexpr int coarse_bits = 8;
  static constexpr int cell_bits = coarse_bits + 2;
  /// Entries that are compared at once.
  static constexpr std::uint32_t batch = 8;

  struct Entry {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::uint32_t place = 0;
    std::uint32_t cell = 0;
  };

  static std::int64_t wide(Fixed metres) { return metres.raw >> (Fixed::fraction_bits - coarse_bits); }
  static std::int32_t coarse(Fixed metres) { return static_cast<std::int32_t>(wide(metres)); }
  /// The origin is in the middle of the table, so that most searches keep clear of its edges.
  std::uint32_t wrap(std::int64_t at) const {
    return (static_cast<std::uint32_t>(at >> cell_bits) + side_ / 2) & (side_ - 1);
  }
  std::uint32_t cells_across(std::int64_t at, std::int64_t range) const {
    return static_cast<std::uint32_t>(
        std::min<std::int64_t>(side_, ((at + range) >> cell_bits) - ((at - range) >> cell_bits) + 1));
  }
  bool is_alone(std::uint32_t at, std::int32_t range) const;

  std::uint32_t side_ = 1;  ///< A power of two.
  std::uint32_t count_ = 0;
  Fixed slack_;
  std::vector<Entry> unsorted_;
  std::vector<std::uint32_t> starts_{0, 0};  ///< Where each cell begins in `entries_`, and then their end.
  std::vector<Entry> entries_;
  // The low bits of their positions, with room to read a whole batch from any.
  std::vector<std::uint16_t> xs_;
  std::vector<std::uint16_t> zs_;
};

}  // namespace riposte::sim
