#pragma once

#include <cstddef>

#include "core/fixed.hpp"

namespace riposte::replicate {

/// Seconds without a new input frame after which a client's unit lets go of its controls.
inline constexpr Decimal max_silence_seconds{5'000};

/// A predictor is sent a pickup exactly from this near, which a running unit takes over half a second to cross.
inline constexpr Fixed told_pickup_metres = Fixed::whole(4);

/// A player's own projectiles that its predictor is sent exactly, and likewise pickups. It guesses at any others.
inline constexpr std::size_t max_exact_things = 12;

/// Victims of its blades and projectiles, and blades and projectiles that have touched it, that a predictor is told of.
inline constexpr std::size_t max_told_touches = 32;

}  // namespace riposte::replicate
