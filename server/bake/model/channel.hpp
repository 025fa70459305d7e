#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace riposte::bake {

/// A translation or a scale in its first three, or a quaternion as x, y, z, w.
using Value = std::array<double, 4>;

enum class Interpolation : std::uint8_t { linear, step, cubic };

/// One property of a node over time, as section 3.11 and appendix C of glTF 2.0 define it.
struct Channel {
  bool is_rotation = false;
  Interpolation interpolation{};
  std::vector<double> times;  ///< In order. With none, it is always its first value.
  /// One for each time; or if it is cubic, three: the tangent in, the value and the tangent out.
  std::vector<Value> values;

  Value at(double seconds) const;
};

}  // namespace riposte::bake
