#pragma once

#include <algorithm>
#include <vector>

#include "sim/solid.hpp"

namespace riposte::sim {

/// An arena's solids, filed by where they stand. It never changes once it is built.
class SolidIndex {
 public:
  SolidIndex() = default;
  explicit SolidIndex(std::vector<Solid> solids);

  const std::vector<Solid>& all() const { return solids_; }

  /// Whether `test` holds for a solid whose bounds, seen from above, come within `margin` of those of `a` and `b`.
  /// Each is tried at most once, in no promised order.
  template <class Test>
  bool any_near(const Vec3& a, const Vec3& b, Fixed margin, Test test) const {
    if (solids_.empty()) return false;
    const Bounds wanted{std::min(a.x, b.x) - margin, std::max(a.x, b.x) + margin, std::min(a.z, b.z) - margin,
                        std::max(a.z, b.z) + margin};
    const Cells cells = cells_of(wanted);
    for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
      for (std::size_t column = cells.first_column; column <= cells.last_column; ++column) {
        for (const Filing& entry : cells_[row * side + column]) {
          // A solid is filed in every cell that it covers, and tried in the first of them that the search visits.
          const bool first_visit =
              (row == cells.first_row || entry.starts_row) && (column == cells.first_column || entry.starts_column);
          if (first_visit && bounds_[entry.solid].meets(wanted) && test(solids_[entry.solid])) return true;
        }
      }
    }
    return false;
  }

  /// Calls `visit` for each solid that a disc meets, seen from above.
  template <class Visit>
  void for_each_under(const Vec3& centre, Fixed radius, Visit visit) const {
    any_near(centre, centre, radius, [&](const Solid& solid) {
      if (solid.meets_disc(centre, radius)) visit(solid);
      return false;
    });
  }

 private:
  static constexpr std::size_t side = 32;

  struct Bounds {
    Fixed least_x;
    Fixed most_x;
    Fixed least_z;
    Fixed most_z;

    bool meets(const Bounds& other) const {
      return least_x <= other.most_x && other.least_x <= most_x && least_z <= other.most_z && other.least_z <= most_z;
    }
  };
  struct Cells {
    std::size_t first_column = 0;
    std::size_t last_column = 0;
    std::size_t first_row = 0;
    std::size_t last_row = 0;
  };
  struct Filing {
    std::uint16_t solid = 0;
    bool starts_row = false;
    bool starts_column = false;
  };

  Cells cells_of(const Bounds& bounds) const {
    const auto cell = [&](Fixed offset) {
      return static_cast<std::size_t>(std::clamp<std::int64_t>(offset.raw >> cell_bits_, 0, side - 1));
    };
    return {cell(bounds.least_x - corner_.x), cell(bounds.most_x - corner_.x), cell(bounds.least_z - corner_.z),
            cell(bounds.most_z - corner_.z)};
  }

  std::vector<Solid> solids_;
  std::vector<Bounds> bounds_;
  Vec3 corner_;
  int cell_bits_ = Fixed::fraction_bits + 2;  ///< Cells are 4 m wide, or as much wider as it takes to cover the arena.
  std::vector<std::vector<Filing>> cells_;
};

}  // namespace riposte::sim
