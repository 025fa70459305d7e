#pragma once

#include <cstddef>

#include "core/decimal.hpp"

namespace riposte::replicate {

/// Seconds without a new input frame after which a client's unit lets go of its controls.
inline constexpr Decimal max_silence_seconds{5'000};

/// A player's own projectiles that its predictor is sent exactly. It carries the others on as it does an enemy's.
inline constexpr std::size_t max_exact_projectiles = 12;

/// Victims of its blades and projectiles, and blades and projectiles that have touched it, that a predictor is told of.
inline constexpr std::size_t max_told_touches = 32;

}  // namespace riposte::replicate
