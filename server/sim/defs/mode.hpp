#pragma once

#include "sim/defs/item.hpp"

// Modes, compiled, with their rules and what those work on.
namespace riposte::sim {

enum class VariableScope : std::uint8_t { match, team, unit };
enum class Reset : std::uint8_t { never, round, life };
enum class SeenBy : std::uint8_t { all, owner, none };

/// A row of `variables`.
struct VariableDef {
  std::string id;
  VariableScope scope{};
  ModeIndex mode{};  ///< None: every match has it.
  Decimal start;
  Decimal least;
  Decimal most;
  Reset resets{};
  SeenBy seen_by{};
  VariableIndex follows{};
  Decimal rate;  ///< The most by which it goes toward that in a second.
  bool moves_solids = false;
};

/// A row of `timers`.
struct TimerDef {
  std::string id;
  ModeIndex mode{};
  std::optional<ExactTime> delay;  ///< From the start of each round. None: only an act starts it.
  ExactTime period = 0;            ///< 0: it goes off once.
};

/// What sets off a rule. Rules of one priority run in this order.
enum class Occasion : std::uint8_t {
  leave,
  damage,
  death,
  assist,
  spawn,
  loadout,
  exit,
  enter,
  take,
  drop,
  use,
  release,
  effect,
  effect_end,
  break_,
  attach,
  detach,
  level,
  cue,
  change,
  score,
  start,
  timer,
  headcount,
  tick,
  time_up,
};

/// A bit for each.
using Occasions = std::uint32_t;
constexpr Occasions bit_of(Occasion occasion) { return Occasions{1} << number(occasion); }

enum class RuleActKind : std::uint8_t {
  set,
  add,
  score,
  effect,
  give,
  remove,
  drop,
  place,
  clear,
  spawn,
  wave,
  respawn,
  ai,
  team,
  side,
  timer,
  stop_timer,
  cue,
  round,
  end,
  pause,
};

/// Whether it works on what only a match with a mode has.
constexpr bool needs_mode(RuleActKind kind) {
  using enum RuleActKind;
  return kind == score || kind == wave || kind == side || kind == timer || kind == stop_timer || kind == round;
}

/// Whom an act is done to. With `each`, that is every unit for which the act's `when` holds.
enum class ActRecipient : std::uint8_t { none, source, target, each };

/// A row of `rule_acts`.
struct RuleAct {
  RuleActKind kind{};
  ActRecipient recipient{};
  FormulaIndex when{};
  Amount value;
  std::optional<Amount> team;
  Amount time;
  Amount level;
  VariableIndex variable{};
  EffectIndex effect{};
  ItemIndex item{};
  std::optional<UnitTypeIndex> unit;
  AiIndex ai{};
  std::string route;  ///< Each arena has its own of that name.
  ZoneIndex zone{};
  TimerIndex timer{};
  std::optional<CueIndex> cue;
};

struct Rule {
  std::string id;
  Occasion occasion{};
  std::optional<std::uint32_t> subject;  ///< The index of its zone, timer, variable, item, or other subject.
  FormulaIndex when{};
  std::int32_t priority = 0;
  std::vector<RuleAct> acts;
  bool is_usual_ending = false;  ///< It is on `time_up`, comes last, and runs only if no other rule on that has.
};

/// Compiling turns all but `custom` into rules. Only the tools still ask for it.
enum class ModeKind : std::uint8_t { last_team, deathmatch, waves, custom };

enum class LoadoutChanges : std::uint8_t { never, round, respawn };

struct Squad {
  UnitTypeIndex type{};
  AiIndex ai{};
  std::int32_t count = 0;
  std::int32_t wave = 0;  ///< As its table numbers it.
};

struct Mode {
  std::string id;
  ModeKind kind{};
  Ticks countdown = 0;
  Ticks time_limit = 0;  ///< Of each round. 0: none.
  Ticks respawn = 0;     ///< 0: never.
  bool friendly_fire = false;
  std::uint16_t wave_team = 0;
  std::uint16_t teams = 0;  ///< That a practice match shares its guests among. 0: each has its own.
  LoadoutChanges loadouts{};
  std::vector<std::vector<Squad>> waves;
  std::vector<Rule> rules;          ///< In the order that they run.
  Occasions occasions = 0;          ///< Of those rules.
  std::vector<ZoneIndex> zones;     ///< That they need an arena to have.
  std::vector<std::string> routes;  ///< Likewise.

  /// Whether rules may have play go on beyond the time limit.
  bool may_have_overtime() const {
    return std::ranges::any_of(
        rules, [](const Rule& rule) { return rule.occasion == Occasion::time_up && !rule.is_usual_ending; });
  }

  bool has_rule_on(Occasion occasion) const { return (occasions & bit_of(occasion)) != 0; }
};

/// A row of `loadouts`, with its items and skills.
struct Loadout {
  std::string id;
  UnitTypeIndex unit{};
  ModeIndex mode{};  ///< None: any that allows loadouts.
  FormulaIndex when{};
  std::vector<StartingItem> items;  ///< If it has none, the unit's own.
  std::vector<SlottedSkill> skills;
};

}  // namespace riposte::sim
