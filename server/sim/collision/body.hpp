#pragma once

#include "core/fixed.hpp"

namespace riposte::sim {

/// To an arena, a unit is the upright cylinder round its capsule. So it stands on the highest ground under any part
/// of it, and never slips off a rounded foot.
struct Body {
  Fixed radius;
  Fixed height;
  Fixed step;  ///< The highest that it climbs, or follows the ground down, in its stride.

  friend constexpr auto operator<=>(const Body&, const Body&) = default;
};

}  // namespace riposte::sim
