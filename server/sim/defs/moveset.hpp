#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/vec3.hpp"
#include "sim/defs/attachment.hpp"
#include "sim/defs/effect_trigger.hpp"
#include "sim/defs/tags.hpp"
#include "sim/defs/time.hpp"
#include "sim/limits.hpp"

// States and their rows, compiled. Where a column sets an enum, the names of its values are the column's words.

namespace riposte::sim {

/// A bit for each button, by its index in `Definitions::buttons`.
using Buttons = std::uint32_t;

/// In order of precedence: first the input triggers, then the reactions.
enum class TriggerKind : std::uint8_t {
  always,
  tag,
  sequence,
  press,
  tap,
  release,
  charge,
  hold,
  free,
  ledge,
  edge,
  land,
  fall,
  move,
  stop,
  no_tag,
  death_front,
  death_back,
  launch_front,
  launch_back,
  air_hit,
  knockdown_front,
  knockdown_back,
  hit_front,
  hit_back,
  guard_break,
  parried,
  recoil_front,
  recoil_back,
  parry_success,
  guard_success,
  ground_bounce,
  wall_bounce,
  attached,
  detached,
  carrying,
  lost,
};

constexpr bool names_button(TriggerKind kind) { return kind >= TriggerKind::press && kind <= TriggerKind::free; }
constexpr bool names_tag(TriggerKind kind) { return kind == TriggerKind::tag || kind == TriggerKind::no_tag; }
constexpr bool names_attachment(TriggerKind kind) { return kind >= TriggerKind::attached; }
/// Something that a player does, as against leaves off doing.
constexpr bool is_willed(TriggerKind kind) { return kind >= TriggerKind::sequence && kind <= TriggerKind::hold; }
constexpr bool is_reaction(TriggerKind kind) { return kind >= TriggerKind::death_front; }

/// A bit for each that is no reaction.
using TriggerKinds = std::uint32_t;
constexpr TriggerKinds bit_of(TriggerKind kind) { return TriggerKinds{1} << number(kind); }

struct Trigger {
  TriggerKind kind{};
  std::uint16_t subject = 0;  ///< The index of its button, its sequence, its tag or its attachment.

  friend constexpr auto operator<=>(const Trigger&, const Trigger&) = default;
};

/// How a transition row names its state. For one trigger, an open row hides those of a later scope.
enum class Scope : std::uint8_t { own, group, all };

enum class Standing : std::uint8_t { any, ground, air };

/// The eight ways of the move input, clockwise.
enum class Direction : std::uint8_t { forward, forward_right, right, back_right, back, back_left, left, forward_left };

enum class RelativeTo : std::uint8_t { facing, lock };

/// A row whose conditions are not met is as if it were closed.
struct Conditions {
  std::optional<std::int32_t> step;
  Standing standing{};
  RelativeTo relative_to{};
  std::uint32_t directions = 0;  ///< A bit for each Direction that will do. With none, any will.
  Buttons holding = 0;
  Decimal min_move;
  std::optional<Decimal> below_move;
  FormulaIndex when{};
  TagTest tags;
};

struct Transition {
  Trigger trigger;
  Scope scope{};
  std::optional<StateIndex> target;  ///< None for `stay`, which only hides.
  std::int32_t priority = 0;
  Window window;
  Conditions conditions;
  Ticks stale = 0;  ///< A buffered input that has no more ticks left than this is too old for it.
};

/// Consecutive rows that have one kind of trigger, and so can be passed over together.
struct TriggerRun {
  TriggerKinds kind = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

enum class WindowKind : std::uint8_t { guard, invulnerable, ghost, parry, track, steer, mantle, cover };

/// A row of `windows`.
struct StateWindow {
  WindowKind kind{};
  Window window;
  Angle half_arc;
  Angle turn;  ///< The most in one tick.
};

/// A freeze, and the ticks of slowing down that lead into it.
struct HitStop {
  Ticks length = 0;
  Ticks ease = 0;
  bool whole_match = false;
  Fixed rounding;  ///< Of its length.
};

enum class Shape : std::uint8_t { blade, sphere, box };

/// The formulas of those of a contact's properties that have one.
struct HitFormulas {
  FormulaIndex damage_scale{};
  FormulaIndex chip{};
  FormulaIndex launch{};
  FormulaIndex poise_damage{};
  FormulaIndex guard_damage{};
  FormulaIndex knockback{};
  FormulaIndex guard_knockback{};

  friend bool operator==(const HitFormulas&, const HitFormulas&) = default;
};

/// What a contact does, be it of a hitbox or of a projectile.
struct HitProperties {
  Decimal damage_scale;
  std::uint32_t effect = 0;  ///< As in an Event.
  HitStop hit_stop;
  HitStop guard_stop;
  Fixed launch;  ///< Metres a second, upward.
  std::int32_t rebounds = 0;
  Fixed rebound;
  bool knockdown = false;
  bool turns_victim = false;
  bool unblockable = false;
  Decimal chip;
  std::optional<std::int64_t> poise_damage;  ///< None: the hit's damage.
  std::optional<std::int64_t> guard_damage;
  Fixed knockback;
  Fixed guard_knockback;
  Ticks knockback_ticks = 0;
  HitFormulas formulas;
};

struct Hitbox {
  Window window;
  TrackIndex track{};
  Shape shape{};
  Fixed radius;  ///< Of a box, half the diagonal of its end.
  Fixed half_width;
  Fixed half_height;
  std::int32_t strike = 0;
  Fixed interval;  ///< In ticks. 0: it touches a victim once.
  HitProperties properties;
};

enum class ActKind : std::uint8_t { release, reload, next_weapon, previous_weapon, equip, unequip, drop, pick_up, use };

/// A row of `acts`.
struct Act {
  Window window;
  std::int32_t count = 1;
  ActKind kind{};
  ItemIndex item{};

  /// The times are evenly spread, from where the window opens.
  StateTime time_of(std::int32_t turn) const {
    return window.opens() + (window.closes - window.opens()) * turn / count;
  }
};

struct CurveKey {
  Fixed time;
  Fixed value;
};

/// From (0, 0) to (1, 1), by time.
using Curve = std::vector<CurveKey>;

struct Motion {
  Window window;
  Vec3 offset;
  Angle turn;
  std::optional<CurveIndex> curve;
  bool holds_height = false;
  std::optional<Fixed> stop_distance;
};

enum class Switching : std::uint8_t { none, on, off };

struct Cue {
  StateTime time = 0;
  CueIndex name{};
  bool always = false;
  bool first_pass = false;
  Switching switching{};
  std::uint32_t switch_bit = 0;
};

struct TimedStop {
  StateTime time = 0;
  HitStop stop;
};

struct Repeat {
  StateTime from = 0;
  StateTime to = 0;
  std::int32_t times = 0;  ///< After the first.
};

enum class Ending : std::uint8_t { loop, stay, next };
enum class Speed : std::uint8_t { auto_, none, skill_speed, attack_speed, cast_speed, move_speed };
enum class Facing : std::uint8_t { move, aim, lock };
enum class ComboEffect : std::uint8_t { keep, add, reset };

/// What a state lets the AI begin: each is a bit.
enum class AiPermission : std::uint8_t { attack, guard, dodge, trade, circle };

/// A bit for each of 32 sectors round a unit. The first is centred straight ahead, and they go clockwise.
using Bearings = std::uint32_t;

/// Those that are within `half_arc` of a bearing.
constexpr Bearings bearings_round(Angle bearing, Angle half_arc) {
  constexpr std::int64_t sector = full_turn.raw / 32;
  const std::int64_t start = wrapped(bearing - half_arc + Angle{sector / 2}).raw;
  const std::int64_t count = (start % sector + half_arc.raw * 2) / sector + 1;
  if (count >= 32) return ~Bearings{0};
  const std::uint64_t run = ((std::uint64_t{1} << count) - 1) << (start / sector & 31);
  return static_cast<Bearings>(run | run >> 32U);
}

struct State {
  std::string moveset;
  std::string id;
  Ticks ticks = 0;
  StateTime end = 0;
  ExactTime duration = 0;  ///< Before it was rounded to `ticks`.
  Speed speed{};           ///< Never `auto_`, which compiling settles.
  Ending ending{};
  StateIndex next{};  ///< For Ending::next.
  Repeat repeat;
  std::optional<SlotIndex> slot;
  Fixed move;
  Angle turn;  ///< The most in one tick.
  Facing facing{};
  Fixed jump;          ///< Metres a second.
  Fixed height = one;  ///< A share of the unit's.
  ComboEffect combo{};
  std::uint32_t permissions = 0;
  Tags tags;
  Fixed move_scale = one;
  bool charging = false;
  StateIndex initial{};  ///< Of its moveset.
  bool casts = false;    ///< It, or another state of its moveset and slot, releases the skill.
  /// Every row that reaches this state, the one that would win first.
  std::vector<Transition> inputs;
  std::vector<Transition> reactions;
  std::vector<TriggerRun> runs;  ///< All of `inputs`, in order.
  std::vector<StateWindow> windows;
  std::vector<Hitbox> hitboxes;  ///< By strike.
  std::vector<Motion> motions;
  std::vector<Cue> cues;  ///< By time.
  std::vector<TimedStop> stops;
  std::vector<Act> acts;
  std::vector<Socket> sockets;
  std::vector<EffectTrigger> effects;
  /// How far from where the unit starts it can touch something, in this state or those that continue its skill by
  /// `on_end`. It is 0 if it is no attack.
  Fixed reach;
  Bearings bearings = 0;  ///< Likewise, the ways from the unit in which it can.
  StateTime wind_up = 0;  ///< Likewise, until the middle of the first hitbox's window.
  Vec3 root_motion;       ///< The sum of its motions.

  void add_input(const Transition& row) {
    if (runs.empty() || runs.back().kind != bit_of(row.trigger.kind))
      runs.push_back({bit_of(row.trigger.kind), static_cast<std::uint32_t>(inputs.size())});
    ++runs.back().count;
    inputs.push_back(row);
  }

  /// The first of its `inputs` that has a trigger of one of `kinds` and passes `test`, or null.
  template <class Test>
  const Transition* find_input(TriggerKinds kinds, Test test) const {
    for (const TriggerRun& run : runs) {
      if ((run.kind & kinds) == 0) continue;
      for (const Transition& row : std::span(inputs).subspan(run.first, run.count)) {
        if (test(row)) return &row;
      }
    }
    return nullptr;
  }

  /// Null if it cannot carry a unit by that attachment.
  const Socket* socket_for(AttachmentIndex attachment) const {
    const auto found = std::ranges::find(sockets, attachment, &Socket::attachment);
    return found == sockets.end() ? nullptr : &*found;
  }

  bool has_window(WindowKind kind) const { return std::ranges::count(windows, kind, &StateWindow::kind) > 0; }

  bool allows(AiPermission permission) const { return (permissions >> number(permission) & 1) != 0; }
};

enum class Flick : std::uint8_t { forward, right, back, left };

/// A step of an input sequence is a button's index, or this for a flick of the move input.
constexpr std::uint8_t step_of(Flick flick) { return static_cast<std::uint8_t>(max_buttons + number(flick)); }

struct Sequence {
  std::vector<std::uint8_t> steps;
  Ticks within = 0;  ///< From one step to the next.
};

}  // namespace riposte::sim
