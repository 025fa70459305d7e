#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "sim/collision/solid.hpp"

namespace riposte::sim {

/// An arena's solids, filed by all the places where they can be. It never changes once it is built.
class SolidIndex {
 public:
  SolidIndex() = default;
  explicit SolidIndex(std::vector<Solid> solids);

  const std::vector<Solid>& all() const { return solids_; }

  /// Whether a variable moves or switches any.
  bool has_movers() const { return has_movers_; }

  /// Whether `test` holds for a solid whose bounds, seen from above, come within `margin` of those of `a` and `b`.
  /// Each is tried at most once, in no promised order.
  template <class Test>
  bool any_near(const Vec3& a, const Vec3& b, Fixed margin, Test test) const {
    if (solids_.empty()) return false;
    const Bounds wanted{std::min(a.x, b.x) - margin, std::max(a.x, b.x) + margin, std::min(a.z, b.z) - margin,
                        std::max(a.z, b.z) + margin};
    const Reach x = along_x_.reach_of(wanted.least_x, wanted.most_x);
    const Reach z = along_z_.reach_of(wanted.least_z, wanted.most_z);
    for (std::size_t word = 0; word < along_x_.words; ++word) {
      for (std::uint64_t near = x.begun[word] & x.unended[word] & z.begun[word] & z.unended[word]; near != 0;
           near &= near - 1) {
        const std::size_t solid = word * 64 + static_cast<std::size_t>(std::countr_zero(near));
        if (bounds_[solid].meets(wanted) && test(solids_[solid])) return true;
      }
    }
    return false;
  }

 private:
  struct Bounds {
    Fixed least_x;
    Fixed most_x;
    Fixed least_z;
    Fixed most_z;

    bool meets(const Bounds& other) const {
      return least_x <= other.most_x && other.least_x <= most_x && least_z <= other.most_z && other.least_z <= most_z;
    }
  };
  /// A bit for each solid: those that begin before an interval ends, and those that have not ended when it begins.
  struct Reach {
    const std::uint64_t* begun = nullptr;
    const std::uint64_t* unended = nullptr;
  };

  /// One axis, cut into bands. A search of any size takes four rows of bits, and no more.
  struct Axis {
    static constexpr std::int64_t bands = 128;

    Axis() = default;
    Axis(const std::vector<Bounds>& bounds, Fixed Bounds::*least, Fixed Bounds::*most);

    std::size_t band_of(Fixed at) const {
      return static_cast<std::size_t>(std::clamp<std::int64_t>((at - origin).raw >> band_bits, 0, bands - 1));
    }
    Reach reach_of(Fixed least, Fixed most) const {
      return {&begun[band_of(most) * words], &unended[band_of(least) * words]};
    }

    Fixed origin;
    int band_bits = 0;
    std::size_t words = 0;  ///< In a row.
    std::vector<std::uint64_t> begun;
    std::vector<std::uint64_t> unended;
  };

  std::vector<Solid> solids_;
  std::vector<Bounds> bounds_;
  Axis along_x_;
  Axis along_z_;
  bool has_movers_ = false;
};

}  // namespace riposte::sim
