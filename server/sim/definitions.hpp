#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "sim/limits.hpp"
#include "sim/time.hpp"
#include "sim/track.hpp"

// A pack, compiled for one tick rate. Every list is sorted by id, so comparing indices compares ids, and the order
// of a table's rows leaves no trace.

namespace riposte::sim {

enum class StateIndex : std::uint32_t {};
enum class UnitTypeIndex : std::uint32_t {};
enum class SkillIndex : std::uint32_t {};
enum class TrackIndex : std::uint32_t {};
enum class SlotIndex : std::uint32_t {};
enum class CueIndex : std::uint32_t {};

/// A bit for each button, by its index in `Definitions::buttons`.
using Buttons = std::uint32_t;

/// In order of precedence: first the input triggers, then the reactions.
enum class TriggerKind : std::uint8_t {
  press,
  release,
  hold,
  free,
  land,
  fall,
  move,
  stop,
  death_front,
  death_back,
  launch_front,
  launch_back,
  hit_front,
  hit_back,
  recoil_front,
  recoil_back,
  guard_success,
};

constexpr bool names_button(TriggerKind kind) { return kind <= TriggerKind::free; }
constexpr bool is_reaction(TriggerKind kind) { return kind >= TriggerKind::death_front; }

struct Trigger {
  TriggerKind kind{};
  std::uint8_t button = 0;

  friend constexpr auto operator<=>(const Trigger&, const Trigger&) = default;
};

/// How a transition row names its state. For one trigger, an open row hides those of a later scope.
enum class Scope : std::uint8_t { own, group, all };

struct Transition {
  Trigger trigger;
  Scope scope{};
  std::optional<StateIndex> target;  ///< None for `stay`, which only hides.
  Window window;
};

enum class WindowKind : std::uint8_t { guard, invulnerable, ghost };

struct Stance {
  WindowKind kind{};
  Window window;
  Angle half_arc;
};

struct Hitbox {
  Window window;
  TrackIndex track{};
  Fixed radius;
  std::int32_t strike = 0;
  Decimal damage_scale;
  Ticks hit_stop = 0;
  Fixed launch;  ///< Metres a second.
};

struct Motion {
  Window window;
  Vec3 offset;
};

struct Cue {
  StateTime time = 0;
  CueIndex name{};
  bool always = false;
};

enum class Ending : std::uint8_t { loop, stay, next };

struct State {
  std::string moveset;
  std::string id;
  Ticks ticks = 0;
  StateTime end = 0;
  Ending ending{};
  StateIndex next{};  ///< For Ending::next.
  std::optional<SlotIndex> slot;
  Fixed move;
  Angle turn;  ///< The most in one tick.
  /// Every row that reaches this state, the one that would win first.
  std::vector<Transition> inputs;
  std::vector<Transition> reactions;
  std::vector<Stance> stances;
  std::vector<Hitbox> hitboxes;  ///< By strike.
  std::vector<Motion> motions;
  std::vector<Cue> cues;  ///< By time.
  /// How far from the unit's axis its blades can touch something; 0 without a hitbox.
  Fixed reach;
};

struct Skill {
  std::string id;
  Ticks cooldown = 0;
  Decimal phy_damage;
  Decimal magic_damage;
  Decimal atk_scale;
  std::optional<std::int32_t> hit_max;
};

struct Attributes {
  std::int32_t hp = 0;
  Decimal phy_atk;
  Decimal phy_def;
  Decimal magic_atk;
  Decimal magic_def;
  Decimal crit_rate;
  Decimal crit_multiplier;
  Decimal skill_speed;
  Fixed stride;  ///< `move_speed`, in metres a tick.
};

struct SlottedSkill {
  SlotIndex slot{};
  SkillIndex skill{};
  std::uint8_t timer = 0;  ///< Its place in `Unit::cooldowns`. Slots that hold one skill share it.
};

struct UnitType {
  std::string id;
  Attributes attributes;
  StateIndex initial{};
  Fixed radius;
  Fixed height;
  std::vector<SlottedSkill> skills;
};

struct Definitions {
  int tick_rate = default_tick_rate;
  Ticks input_buffer = 0;
  std::int64_t min_damage = 0;
  Fixed gravity;  ///< Metres a second gained in one tick.
  std::vector<std::string> buttons;
  IndexedBy<CueIndex, std::string> cues;
  IndexedBy<StateIndex, State> states;  ///< By moveset, then id.
  IndexedBy<SkillIndex, Skill> skills;
  IndexedBy<TrackIndex, Track> tracks;
  IndexedBy<UnitTypeIndex, UnitType> unit_types;

  std::optional<UnitTypeIndex> find_unit_type(std::string_view id) const;
  std::vector<std::string_view> unit_type_ids() const;
  std::optional<Buttons> find_button(std::string_view name) const;
};

/// The skill that `type` has in the slot of `state`, if there are both.
const SlottedSkill* skill_for(const UnitType& type, const State& state);

/// The target of `row`, if a press leads there and a unit of `type` can hit from it.
const State* attack_by(const Transition& row, const UnitType& type, const Definitions& definitions);

/// What one tick adds to the clock of a unit of `type` in `state`.
inline StateTime speed_in(const UnitType& type, const State& state) {
  return state.slot ? type.attributes.skill_speed.raw : Decimal::scale;
}

}  // namespace riposte::sim
