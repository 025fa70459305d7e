#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

// Each line of `Stepper::step` is a file of this folder.

/// Units leave, come back to life and join, and waves arrive.
void spawn_units(const TickContext& ctx, const Commands& commands);

// The six phases of docs/rules.md.
void decide(const TickContext& ctx, const Commands& commands);
void advance(const TickContext& ctx);
void move(const TickContext& ctx);
void sweep(const TickContext& ctx);
void resolve(const TickContext& ctx);
void finish(const TickContext& ctx);

/// Runs rounds of pending effects until nothing is left, or `max_chain_rounds` have run. With `expires`, the statuses
/// that have run out end after the first round, which has their last pulse.
void apply_effects(const TickContext& ctx, bool expires);

/// Adds where each body ends this tick to its pose history, and forgets what can no longer be rewound to.
void record_poses(const TickContext& ctx);

/// Those who were summoned on this tick arrive.
void spawn_summons(const TickContext& ctx);

/// Emits one event for each pool that had no room for something.
void report_overflows(const TickContext& ctx);

/// Adds this tick's deaths, and the items used, to match stats and scores.
void count_stats(const TickContext& ctx);

/// The mode ends its countdown, calls its waves and gives its result.
void update_mode(const TickContext& ctx);

}  // namespace riposte::sim
