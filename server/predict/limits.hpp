#pragma once

#include <cstddef>

#include "core/fixed.hpp"

namespace riposte::predict {

/// Seconds in which a correction's offset in the picture falls to about a third.
inline constexpr double smoothing_seconds = 0.08;

/// Metres past which a unit's correction is shown at once: it has blinked or respawned.
inline constexpr double most_smoothed_metres = 3;

/// Metres a second past which a unit is not drawn on its way from one tick to the next, for the same reason.
inline constexpr double fastest_glide = 60;

/// A correction of less than this, among other units, comes of the rounding of their places and is not reported.
inline constexpr Fixed rounding_metres = Fixed::ratio(1, 100);

/// Seconds by which the server's event or projectile may be before or after the predicted one that it confirms.
inline constexpr double match_seconds = 0.15;

/// Another unit's cooldowns are hidden. One up to this many seconds is taken to be over, so that a held trigger goes on
/// firing, and a longer one to be running.
inline constexpr double short_cooldown_seconds = 0.5;

/// Events and corrections that wait for the game to take them. Past it, the oldest are dropped.
inline constexpr std::size_t max_untaken = 4096;

}  // namespace riposte::predict
