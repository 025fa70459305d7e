#pragma once

#include "core/enum_names.hpp"
#include "sim/defs/skill.hpp"

// Effects, compiled.

namespace riposte::sim {

/// The attributes that levels and modifiers change.
enum class Stat : std::uint8_t {
  hp,
  phy_atk,
  phy_def,
  magic_atk,
  magic_def,
  crit_rate,
  crit_multiplier,
  skill_speed,
  move_speed,
  attack_speed,
  cast_speed,
  air_jumps,
  poise,
  guard_points,
  mass,
  min_hp,
  time_scale,
  stealth,
  detection,
};
inline constexpr std::size_t stat_count = enum_names<Stat>.size();

enum class Operation : std::uint8_t { add, multiply, override };

struct Modifier {
  Stat stat{};
  Operation operation{};
  Decimal value;
  StatIndex own_stat{};  ///< One of the pack's `stats`, in place of `stat`.
  FormulaIndex formula{};
};

/// Of several that reach a unit together, they apply in this order.
enum class Action : std::uint8_t {
  none,
  level,
  give,
  resource,
  variable,
  cooldown,
  slow_match,
  shield,
  heal,
  detach,
  attach,
  blink,
  push,
  lift,
  summon,
  cast,
  damage,
};

enum class StackBy : std::uint8_t { target, source };
enum class Refresh : std::uint8_t { keep, reset };

struct Effect {
  std::string id;
  Action action{};
  Amount amount;
  Decimal phy_scale;
  Decimal magic_scale;
  Decimal hp_scale;
  Decimal damage_share;
  DamageTypeIndex damage_type{};
  Amount time;  ///< Seconds.
  ResourceIndex resource{};
  UnitTypeIndex unit{};
  std::int32_t max_summons = 0;
  SkillIndex skill{};
  ItemIndex item{};
  VariableIndex variable{};
  AttachmentIndex attachment{};
  bool spares_target = false;
  Amount chance;
  FormulaIndex when{};
  TagTest wants;  ///< Of its target.
  Tags tags;
  Tags immune;
  Tags cleanses;
  Amount slow;
  ExactTime duration = 0;  ///< With a formula, the most that it can be.
  FormulaIndex duration_formula{};
  bool endless = false;
  ExactTime period = 0;
  std::int32_t max_stacks = 1;
  StackBy stack_by{};
  Refresh refresh{};
  std::vector<Modifier> modifiers;
  std::vector<SlottedSkill> skills;
  std::vector<EffectTrigger> triggers;
  // Compiling works out the rest.
  bool has_varying_modifiers = false;  ///< Or a `slow` that varies.
  bool slows_time = false;             ///< It has a modifier of `time_scale`, and so does not slow its own time.
  bool is_counted = false;             ///< A formula asks for a unit's stacks of it.

  bool lasts() const { return duration > 0 || endless; }
  /// So that a death or a kill can set off a blast, or be counted.
  bool works_on_the_dead() const { return !lasts() && (action == Action::cast || action == Action::variable); }
};

}  // namespace riposte::sim
