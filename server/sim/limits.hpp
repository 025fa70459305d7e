#pragma once

#include <cstddef>
#include <cstdint>

#include "core/fixed.hpp"

namespace riposte::sim {

/// Raised by any change to results. Hashes are promised only within one rules version.
inline constexpr std::uint32_t rules_version = 5;

/// Ticks a second.
inline constexpr int min_tick_rate = 10;
inline constexpr int max_tick_rate = 240;
inline constexpr int default_tick_rate = 60;

/// Metres from the origin along each axis. Squared distances across the world still fit a Fixed.
inline constexpr std::int64_t world_reach_metres = 4000;
inline constexpr Fixed world_reach = Fixed::whole(world_reach_metres);

/// Units alive or dead in one match. It bounds a tick's cost and a keyframe's size.
inline constexpr std::size_t max_units = 10'000;

/// Buttons in a pack: each has a bit in a mask.
inline constexpr std::size_t max_buttons = 32;

/// Tags in a pack, which is some forty for each of a hundred heroes.
inline constexpr std::size_t max_tags = 4096;

/// Stats that a pack declares. Each is a column of `attributes`, and each update of a unit's derived stats visits them.
inline constexpr std::size_t max_stats = 64;

/// Instructions in a formula, with those of the constants that it names. It bounds what one evaluation costs.
inline constexpr std::size_t max_formula_steps = 1024;

/// Variables in a pack, and timers. Clients are sent those of their match.
inline constexpr std::size_t max_variables = 256;
inline constexpr std::size_t max_timers = 256;

/// Names of zones in a pack: each has a bit in a mask. Each row of an arena is tried against every unit on every tick.
inline constexpr std::size_t max_zones = 64;
inline constexpr std::size_t max_zone_shapes = 256;

/// Rules of one mode.
inline constexpr std::size_t max_mode_rules = 256;

/// Passes in which rules may set off further rules within a tick. It ends two that answer each other.
inline constexpr int max_rule_passes = 8;

/// Steps of formulas, and acts, after which no further rule runs in a tick. It bounds rules that branch.
inline constexpr std::int64_t max_rule_work = 4'000'000;

/// Enemies that a unit remembers as having harmed it, for assists; and firings of triggers that it remembers.
inline constexpr std::size_t max_attackers_remembered = 32;
inline constexpr std::size_t max_trigger_records = 64;

/// Movesets that a unit runs at once. A snapshot has a place for each.
inline constexpr std::size_t max_layers = 3;

/// Passes through states, and touches of one victim, that a layer or a projectile makes in one tick. Each is swept
/// anew.
inline constexpr int max_repeats_per_tick = 32;
inline constexpr Fixed shortest_interval = one / max_repeats_per_tick;

/// Ticks by which a run of states, or of cooldowns, can be remembered to be late or early. What is held up by
/// something else for long would otherwise come in a burst afterwards.
inline constexpr Fixed most_carry = Fixed::whole(4);

/// The most that a tick adds to a state's clock, in ten-thousandths of a tick. A snapshot holds no more.
inline constexpr std::int64_t fastest_clock = std::int64_t{1} << 24;

/// Slots that a unit, an item or an effect fills, and resources of a unit. Its player is sent them all.
inline constexpr std::size_t max_unit_skills = 32;
inline constexpr std::size_t max_unit_resources = 8;

/// Different items in an inventory, and lasting effects on a unit apart from its passives. Each change looks through
/// them all.
inline constexpr std::size_t max_inventory = 32;
inline constexpr std::size_t max_statuses = 32;

inline constexpr std::int32_t max_level = 1000;

/// Modifiers on one item of a character. Each update of a unit's derived stats looks through them all.
inline constexpr std::size_t max_item_modifiers = 16;

/// Rounds in which effects may set off further effects within a tick. It ends two that answer each other.
inline constexpr int max_chain_rounds = 8;
/// Effects in one of those rounds. It bounds chains that branch.
inline constexpr std::size_t max_round_effects = 65'536;

/// Projectiles and areas in a match, and victims that one remembers. They bound a tick's cost and a keyframe's size.
inline constexpr std::size_t max_projectiles = 8192;
inline constexpr std::size_t max_projectile_victims = 1024;

/// Pairs of projectiles that are tried for a clash in one tick. It bounds the cost of two teams' heaps in one place.
inline constexpr std::size_t max_clash_pairs = 65'536;

/// Pickups in a match, dropped ones included. A unit that reaches for one looks at them all.
inline constexpr std::size_t max_pickups = 1024;

/// Victims that all strikes in progress remember, together. It bounds the memory that a heap of units can take.
inline constexpr std::size_t max_touches = 1'000'000;

/// The largest part of a move input before it is cut to length 1, in ten-thousandths.
inline constexpr std::int32_t max_move_input = 1'000'000'000;

/// Metres a second. It keeps an endless fall, or a stack of launches, from overflowing.
inline constexpr Fixed max_fall_speed = Fixed::whole(1000);

/// Heights that differ by less than this are level. It is far above rounding, so that a fall which ends exactly on a
/// tick does not last one more, and far below anything that a player could see.
inline constexpr Fixed contact_slack = Fixed::ratio(1, 100'000);

/// To an arena, no body is thinner than this. A move takes strides of half its radius, so it bounds their number.
inline constexpr Fixed min_body_radius = millimetres(100);

/// Solids and spawn points in one arena. A long line of sight, or a respawn, may look at them all.
inline constexpr std::size_t max_solids = 4096;
inline constexpr std::size_t max_spawn_points = 256;

/// Switches and sequences in a pack, and rules of one AI: each has a bit in a 32-bit mask.
inline constexpr std::size_t max_switches = 32;
inline constexpr std::size_t max_sequences = 32;
inline constexpr std::size_t max_ai_rules = 32;

/// Steps in an input sequence: what a unit remembers.
inline constexpr std::size_t max_sequence_steps = 8;

/// The combo counter rises no further.
inline constexpr std::int32_t max_combo = 1000;

/// Capsules that a unit has in one state, and parts that it has in all. A sweep that comes near tries each capsule.
inline constexpr std::size_t max_hurtboxes = 64;
inline constexpr std::size_t max_unit_parts = 64;

/// Rows of `attachments`. A transition names one in 16 bits.
inline constexpr std::size_t max_attachments = 4096;

/// Units in a chain of attachments, beside the one that carries them all: a flag, on a rider, on a cart, on a ferry.
inline constexpr int max_attachment_depth = 4;

/// Triangles in a level. It bounds the time and the memory that loading one takes.
inline constexpr std::size_t max_level_triangles = 4'000'000;

/// Squares that an arena is divided into for one navigation mesh. It bounds the time that building one takes.
inline constexpr std::size_t max_nav_squares = 1'000'000;

/// Polygons that one search for a path may look at.
inline constexpr std::int64_t max_search_polygons = 8'000;

/// Polygons looked at in one tick after which no further search starts. With the last, it bounds a tick's cost.
inline constexpr std::int64_t max_tick_polygons = 4'000;

/// Enemies whose threat an AI remembers.
inline constexpr std::size_t max_threats = 8;

/// The greatest multiple of its `move_speed` at which a unit steers, with all its states' factors multiplied together.
inline constexpr int max_pace = 100;

/// The ceiling on hp, an attack, a shield and the like. Every product of these has been held to fit.
inline constexpr std::int64_t most_points = 1'000'000'000;

/// The most that the `time` of an act can be.
inline constexpr std::int64_t longest_act_seconds = 86'400;

/// The least share of its usual speed at which time can run.
inline constexpr Decimal slowest_time{100};

/// A unit of this mass or more is a fixture: no hit, pull or effect of another's moves it.
inline constexpr Decimal immovable_mass = Decimal::whole(1000);

/// The furthest that an effect or a pull moves a unit, and the fastest that an effect lifts one.
inline constexpr Fixed most_displacement = Fixed::whole(1000);

}  // namespace riposte::sim
