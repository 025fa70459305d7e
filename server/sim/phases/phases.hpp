#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

// Each line of `Stepper::step` is a file of this folder.

/// Works out by how much the time of each unit, and of projectiles, is slowed on this tick.
void pace_time(const TickContext& ctx);

/// A new round begins, units leave, come back to life and join, and waves arrive.
void spawn_units(const TickContext& ctx, const Commands& commands);

// The six phases of docs/reference/rules/core.md.
void decide(const TickContext& ctx, const Commands& commands, void (*think)(const TickContext&));
void advance(const TickContext& ctx);
void move(const TickContext& ctx);
void sweep(const TickContext& ctx);
void resolve(const TickContext& ctx);
void finish(const TickContext& ctx);

/// Runs the rounds of pending effects. While the match is not live, they are dropped.
void apply_effects(const TickContext& ctx, bool expires);

/// Adds where each body ends this tick to its pose history, and forgets what can no longer be rewound to.
void record_poses(const TickContext& ctx);

/// Those who were summoned on this tick arrive.
void spawn_summons(const TickContext& ctx);

/// Emits one event for each pool that had no room for something, and for each formula that divided by zero.
void report_overflows(const TickContext& ctx);

/// Adds this tick's deaths, and the items used, to match stats.
void count_stats(const TickContext& ctx);

/// The mode ends its countdown, runs its timers, `acts` and its rules, and gives its result.
void update_mode(const TickContext& ctx, std::span<const OrderedAct> acts);

}  // namespace riposte::sim
