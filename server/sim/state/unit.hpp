#pragma once

#include <array>
#include <cstdint>

#include "sim/commands.hpp"
#include "sim/navigation/nav_mesh.hpp"
#include "sim/state/kit.hpp"
#include "sim/state/timers.hpp"

// Each member here but `Unit::derived` has a line in fields.hpp, which gives it its place in hashes and keyframes.

namespace riposte::sim {

/// A place in a moveset.
struct Machine {
  StateIndex state{};
  StateTime before = 0;  ///< The time before its last unfrozen tick.
  StateTime time = 0;
  std::uint32_t entries = 0;  ///< Rises with each entry to a state, and with each loop and repeat.
  bool stopped = false;       ///< Its unit died with no death row.
  std::int32_t repeats = 0;   ///< Made in this entry.
  bool looped = false;
  std::uint8_t layer = 0;
  Fixed haste;  ///< The share by which its clock runs faster through this pass, to make up for the carry.
  Fixed carry;  ///< Ticks by which the passes that it has just made in a row took longer than they should.
  Use use;
};

inline StateTime start_of_pass(const Machine& machine, const State& state) {
  return machine.repeats > 0 ? state.repeat.from : 0;
}

/// Where its clock will stop: at the end of a part that is still to be repeated, or else at the state's.
inline StateTime end_of_pass(const Machine& machine, const State& state) {
  return machine.repeats < state.repeat.times ? state.repeat.to : state.end;
}

/// For `Source::cast`: a swing is one pass through a state. Its number is odd, and a release's even.
inline std::uint32_t cast_of_swing(const Machine& machine) { return (machine.entries * 4 + machine.layer) * 2 + 1; }
inline std::uint32_t cast_of_release(std::uint32_t releases_made) { return releases_made * 2; }

enum class AiAlertness : std::uint8_t { calm, alert, fighting, returning };

/// What a fighting AI is doing, until `plan_left` runs out.
enum class Plan : std::uint8_t { none, attack, stand_off, circle_left, circle_right, guard, dodge, rule, hide };

/// What the AI remembers.
struct AiState {
  AiIndex profile{};
  AiIndex first_profile{};  ///< What it spawned with, before any rule changed it.
  AiAlertness alertness{};
  Ticks wait = 0;  ///< A pause on patrol, a reaction delay, or its patience on the way home.
  Ticks look_in = 0;
  UnitId target{};
  Ticks unseen = 0;         ///< How long its target has been out of sight.
  UnitId last_attacker{};   ///< Who struck it on the last tick.
  Vec3 post;                ///< Where its leash is tied.
  std::uint32_t route = 0;  ///< One more than its index in the arena's routes, or 0 for none.
  std::uint32_t stop = 0;   ///< The one that it is making for.
  Plan plan{};
  Ticks plan_left = 0;
  Ticks attack_in = 0;
  Ticks attack_token_left = 0;  ///< Above 0, it is one of those allowed to attack its target.
  Ticks attack_token_wait = 0;  ///< How long it has queued for that.
  std::uint32_t answered = 0;   ///< The entry of its target's last attack that it chose an answer to.
  std::uint32_t chained = 0;    ///< The entry of its own last attack that it chose whether to follow up.
  std::uint32_t rule = 0;       ///< For Plan::rule.
  std::uint32_t rules_spent = 0;
  Timers rule_waits;
  bool has_detour = false;
  Vec3 detour;              ///< The next corner of its way round an obstacle.
  Crossing crossing{};      ///< Of the link that starts at that corner, if one does.
  Vec3 landing;             ///< Where the link ends.
  Ticks crossing_left = 0;  ///< Above 0, it is on the link.
  Ticks search_in = 0;
  Ticks search_wait = 0;     ///< How long it has queued for a search.
  bool has_no_path = false;  ///< Its last search found no way nearer to its goal.
  UnitId ignored_target{};   ///< An enemy that it could not reach, and passes over while it has another.
  Ticks ignore_left = 0;
  bool is_wary = false;  ///< Its leash has pulled it back, so it waits for an enemy to come within it.
  Buttons holding = 0;   ///< For an attack that goes on while a button is down.
  Ticks hold_left = 0;
  EntityId evaded{};       ///< The last missile that it chose an answer to.
  Vec3 target_was;         ///< Where its target stood a tick ago, on the ground.
  Vec3 cover;              ///< Where it hides, or zero if it is not hiding.
  Ticks held_fire = 0;     ///< How long an ally has been in its line of fire.
  Ticks jammed = 0;        ///< How long it has been pressed against an ally.
  Ticks squeeze_left = 0;  ///< Above 0, it passes through allies that have an AI.
  Ticks pursuit_left = 0;  ///< Above 0, it is after a target that has harmed it from beyond its leash.
  Vec3 vantage;            ///< Where it is going for a line of fire, or zero.
};

/// What an AI holds against an enemy.
struct Threat {
  UnitId unit{};
  Decimal points;  ///< The damage that it has done, which fades.
  Tick harmed{};   ///< When it last did any.
};

/// What hits have taken off poise or a guard.
struct MeterDamage {
  std::int32_t points = 0;
  Ticks heals_in = 0;
};

/// Who gets the kill if a unit falls to its death. It is kept only if the unit can.
struct FallCredit {
  UnitId unit{};
  std::uint16_t team = 0;
  SkillIndex skill{};
  std::int32_t level = 0;
  Ticks left = 0;          ///< On the ground.
  bool is_thrown = false;  ///< That unit moved it, and it has not stood still since.
};

/// What a unit has done, if it has a seat or its match has a mode.
struct MatchStats {
  std::int32_t kills = 0;
  std::int32_t deaths = 0;
  std::int32_t hits = 0;
  std::int32_t guards = 0;        ///< Parries too.
  std::int64_t damage_dealt = 0;  ///< Not counting any beyond the victim's hp.
  std::int64_t damage_taken = 0;
  std::int32_t assists = 0;
};

/// An enemy that has harmed a unit, and gets an assist if the unit dies soon enough.
struct Attacker {
  UnitId unit{};
  Tick until{};
};

/// How far something's time lags behind the match's. What moves or runs a clock is slowed smoothly, and what counts
/// whole ticks skips some.
struct TimeLag {
  Fixed lag;           ///< The share of each tick that it loses.
  Fixed debt;          ///< What it has lost and not yet skipped.
  bool skips = false;  ///< This tick.
};

/// How often a unit with a seat has killed a type of unit, or used an item.
struct StatCounter {
  enum class Of : std::uint8_t { kills, uses };
  Of of{};
  std::uint32_t subject = 0;
  std::int32_t count = 0;
};

/// Where a body ended a tick. It holds until the tick of the next.
struct PoseSample {
  Tick tick{};
  Vec3 position;
  Fixed crouch_depth;
  bool blinked = false;  ///< It got there without crossing the way between.
  // Only of a unit that has hurtboxes:
  Angle yaw;
  StateIndex state{};
  StateTime time = 0;

  friend bool operator==(const PoseSample&, const PoseSample&) = default;
};

/// What hits have taken off a part that has hp.
struct PartDamage {
  PartIndex part{};
  std::int32_t points = 0;
};

/// The latest steps toward an input sequence, the newest first.
struct History {
  std::array<std::int32_t, max_sequence_steps> steps{};  ///< One more than each step, or 0 for none.
  std::array<Ticks, max_sequence_steps> ages{};          ///< In unfrozen ticks.
  Angle flick;                                           ///< The bearing of the move input's last flick.
};

/// The numbers are permanent: they select each kind's stream.
enum class RollKind : std::uint8_t { crit = 0, kill = 1, ai = 2, effect = 3, spread = 4 };
inline constexpr std::size_t roll_kinds = 5;

/// Its members are in the order that a tick needs them most, so that each phase reads few cache lines. What a search
/// for other units reads is all in the first line.
struct alignas(64) Unit {
  UnitId id{};
  UnitTypeIndex type{};
  std::uint16_t team = 0;
  std::uint16_t seat = 0;
  std::int32_t hp = 0;
  Vec3 position;
  Angle yaw;
  Fixed crouch_depth;  ///< How much lower its body is than its type's.
  UnitId lock{};
  UnitId parent{};  ///< Who carries it.
  bool airborne = false;
  bool mantles = false;
  bool roams = false;  ///< It respawns at any spawn point, not at its home.
  bool from_wave = false;
  bool from_rule = false;
  std::vector<Machine> layers;  ///< Those that run beside the base, in order.
  Machine machine;              ///< Its base layer.
  Vec3 move_input;              ///< The move input, cut to length 1.
  Angle bearing;                ///< The yaw that faces along `move_input`.
  Vec3 stride;       ///< Its own speed over the ground, in metres a tick. Kept only if it has an acceleration.
  Fixed velocity_y;  ///< Metres a second, upward.
  std::int32_t air_jumps = 0;  ///< Used since it left the ground.
  Ticks knockback_left = 0;
  Input input;
  Ticks freeze = 0;     ///< Ticks of hit-stop still to come, with those of easing in.
  Ticks ease_left = 0;  ///< Of those, the ticks of easing in.
  Ticks ease_length = 0;
  TimeLag time;
  std::int32_t combo = 0;
  Ticks combo_left = 0;
  MeterDamage poise;
  MeterDamage guard;
  FallCredit fall_credit;
  Ticks respawn_in = 0;
  UnitId master{};         ///< Who summoned it.
  Buttons unanswered = 0;  ///< Those whose latest press has been neither used nor refused.
  std::vector<Cooldown> cooldowns;
  std::vector<ResourcePool> resources;
  std::vector<Status> statuses;  ///< By effect.
  Timers charging;               ///< By button: the ticks until a press is no longer a tap.
  Timers presses;                ///< By button: the unfrozen ticks on which it can still be used.
  Timers releases;
  Timers taps;
  Timers sequences;  ///< Likewise, by sequence.
  History history;
  AiState ai;
  std::array<std::uint32_t, roll_kinds> rolls_drawn{};
  std::vector<Threat> threats;       ///< By unit.
  std::vector<ItemStack> inventory;  ///< By item.
  Vec3 knockback;                    ///< The displacement still to come, in metres.
  Vec3 ledge;                        ///< Where its mantle ends.
  std::uint32_t switches = 0;
  AttachmentIndex attachment{};  ///< To its `parent`.
  Ticks align_left = 0;          ///< Until it has been drawn to its socket.
  std::int32_t rebounds = 0;     ///< Bounces that the hit which threw it has left.
  Fixed rebound;                 ///< The share of its speed that each of those keeps.
  Cursor cursor;                 ///< As it was when its last skill that uses one began.
  std::int32_t own_team = 0;     ///< Of a prop that has joined a rider's team: one more than the team that it had.
  Vec3 home;
  Angle home_yaw;
  Ticks respawn_delay = 0;
  std::int32_t levels_gained = 0;
  Ticks life_left = 0;              ///< Of a summons, or the corpse of a unit from a rule. With 0, it has no set end.
  std::uint32_t releases_made = 0;  ///< If the pack `numbers_casts`.
  std::uint64_t zones = 0;          ///< A bit for each that it is in, from the first, if its match has a mode.
  LoadoutIndex loadout{};
  LoadoutIndex next_loadout{};
  MatchStats match_stats;
  Build build;
  /// Earlier applications of its statuses that are stronger than the latest, while they still count for something.
  /// Those of one status are the strongest first.
  std::vector<Status> stronger_statuses;
  std::vector<StatCounter> counters;
  std::vector<PoseSample> pose_history;  ///< The oldest first, over as long as a hit can be rewound.
  std::vector<VariableValue> variables;  ///< By variable.
  std::vector<Attacker> attackers;       ///< The latest last.
  std::vector<ModifierValue> modifier_values;
  std::vector<TriggerRecord> trigger_records;
  std::vector<PartDamage> part_damage;  ///< By part.
  DerivedStats derived;

  bool alive() const { return hp > 0; }
  std::int32_t level() const { return levels_gained + 1; }
  const Attributes& attributes() const { return derived.attributes; }
  bool is_immovable() const { return attributes().mass >= immovable_mass; }
  /// A tap is down for its tick.
  Buttons buttons_down() const { return input.held | input.pressed; }

  /// The share of its usual speed at which its next tick runs: 0 in hit-stop, and in between while that eases in or its
  /// time is slowed.
  Fixed pace() const {
    const Fixed share = one - time.lag;
    return freeze == 0 ? share : share * Fixed::ratio(ease_left, std::int64_t{ease_length} + 1);
  }
};

/// A unit's machines for a `for` loop, the base first. The range is its own iterator. The layers must not change
/// meanwhile.
struct Machines {
  Unit* unit = nullptr;
  std::size_t place = 0;

  Machines begin() const { return *this; }
  std::size_t end() const { return unit->layers.empty() ? 1 : unit->layers.size() + 1; }
  bool operator==(std::size_t other) const { return place == other; }
  void operator++() { ++place; }
  Machine& operator*() const { return place == 0 ? unit->machine : unit->layers[place - 1]; }
};

/// Likewise, and quicker, for a unit that does not change.
struct ConstMachines {
  const Machine* machine = nullptr;
  std::vector<Machine>::const_iterator next;
  std::vector<Machine>::const_iterator last;

  ConstMachines begin() const { return *this; }
  static std::nullptr_t end() { return nullptr; }
  bool operator==(std::nullptr_t) const { return machine == nullptr; }
  void operator++() { machine = next == last ? nullptr : &*next++; }
  const Machine& operator*() const { return *machine; }
};

inline Machines machines_of(Unit& unit) { return {&unit}; }
inline ConstMachines machines_of(const Unit& unit) { return {&unit.machine, unit.layers.begin(), unit.layers.end()}; }

/// Null if that layer does not run.
template <class Owner>
auto* machine_in(Owner& unit, std::uint8_t layer) {
  const auto found = std::ranges::find(unit.layers, layer, &Machine::layer);
  if (found != unit.layers.end()) return &*found;
  return layer == 0 ? &unit.machine : nullptr;
}

/// A clock's speed at a pace above 0.
inline StateTime paced(StateTime speed, Fixed pace) {
  return std::max<StateTime>(1, pace == one ? speed : (Fixed{speed} * pace).raw);
}

/// What blades hit. A body that is lower than it is wide narrows to a ball.
inline UprightCapsule capsule_at(const Vec3& position, Fixed crouch_depth, const UnitType& type) {
  const Fixed height = type.height - crouch_depth;
  return {position, std::min(type.radius, height / 2), height};
}

inline UprightCapsule capsule_of(const Unit& unit, const UnitType& type) {
  return capsule_at(unit.position, unit.crouch_depth, type);
}

/// What is left of a part's hp.
inline std::int32_t hp_of(const Unit& unit, const Part& part) {
  const auto found = std::ranges::find(unit.part_damage, part.part, &PartDamage::part);
  return std::max(0, part.hp - (found == unit.part_damage.end() ? 0 : found->points));
}

inline bool is_broken(const Unit& unit, const Part& part) { return part.hp > 0 && hp_of(unit, part) == 0; }

/// What arenas stop.
inline Body body_of(const Unit& unit, const UnitType& type) {
  return {std::max(type.radius, min_body_radius), std::max(type.height - unit.crouch_depth, millimetres(1)),
          type.step_height};
}

}  // namespace riposte::sim
