#pragma once

#include <cstddef>
#include <cstdint>

#include "core/fixed.hpp"

namespace riposte::sim {

/// Raised by any change to results. Hashes are promised only within one rules version.
inline constexpr std::uint32_t rules_version = 1;

/// Ticks a second.
inline constexpr int min_tick_rate = 10;
inline constexpr int max_tick_rate = 240;
inline constexpr int default_tick_rate = 60;

/// Metres from the origin along each axis. Squared distances across the world still fit a Fixed.
inline constexpr std::int64_t world_reach_metres = 4000;
inline constexpr Fixed world_reach = Fixed::whole(world_reach_metres);

/// Units alive or dead in one match. It bounds a tick's cost and a keyframe's size.
inline constexpr std::size_t max_units = 10'000;

/// Buttons in a pack, and different skills on a unit: each has a bit in a 32-bit mask.
inline constexpr std::size_t max_buttons = 32;
inline constexpr std::size_t max_unit_skills = 32;

/// Victims that all strikes in progress remember, together. It bounds the memory that a heap of units can take.
inline constexpr std::size_t max_touches = 1'000'000;

/// The largest part of a move input before it is cut to length 1, in ten-thousandths.
inline constexpr std::int32_t max_move_input = 1'000'000'000;

/// Metres a second. It keeps an endless fall, or a stack of launches, from overflowing.
inline constexpr Fixed max_fall_speed = Fixed::whole(1000);

}  // namespace riposte::sim
