#pragma once

#include "sim/state/tick_context.hpp"

// The start and the end of a round, and of a match.
namespace riposte::sim {

/// On the last tick of a round's countdown.
void start_play(const TickContext& ctx);

/// Play stops, and the next round begins after `pause` more ticks.
void end_round(const TickContext& ctx, Ticks pause);

/// Everything that rules, waves and skills have brought goes. The other units come to life afresh, and the countdown
/// begins again.
void begin_next_round(const TickContext& ctx);

/// `winner` is a team, or -1 for a draw.
void end_match(const TickContext& ctx, std::int32_t winner);

}  // namespace riposte::sim
