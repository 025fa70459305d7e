#pragma once

#include <vector>

#include "core/vec3.hpp"
#include "sim/defs/formula.hpp"
#include "sim/defs/indices.hpp"

namespace riposte::sim {

enum class Breaking : std::uint8_t { gone, stays };

/// A row of `parts`, or the defaults for a part that has none.
struct Part {
  PartIndex part{};
  Amount damage_scale{Decimal::whole(1)};
  std::int32_t hp = 0;  ///< 0: it never breaks.
  Breaking when_broken{};
  bool blocks = false;
  EffectIndex applies{};  ///< To its unit, as it breaks.
};

/// A capsule that can be hit.
struct Hurtbox {
  PartIndex part{};  ///< None for the body of a unit in a state that no row is for.
  TrackIndex track{};
  Fixed radius;
  bool is_still = false;  ///< Its track has one key, and comes down as its unit crouches.
  // Seen from above in its unit's own space, it is always within `extent` of `centre`.
  Vec3 centre;
  Fixed extent;
};

/// All of a unit's hurtboxes in one state.
struct HurtboxSet {
  StateIndex state{};
  std::vector<Hurtbox> boxes;  ///< Of two that are touched at the same moment, the first counts.
  Fixed reach;                 ///< None is ever further than this from the unit's axis.
};

}  // namespace riposte::sim
