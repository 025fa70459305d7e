#pragma once

#include "sim/defs/formula.hpp"

namespace riposte::sim {

/// What sets off an effect. Skills have the first five, effects those from `hit` to `assist`, and states the last two.
enum class TriggerEvent : std::uint8_t {
  begin,
  release,
  hit,
  crit,
  kill,
  guard,
  struck,
  death,
  apply,
  end,
  assist,
  enter,
  leave,
};

enum class Recipient : std::uint8_t { target, self };

/// A row of `skill_effects`, `effect_triggers` or `state_effects`.
struct EffectTrigger {
  TriggerEvent on{};
  EffectIndex effect{};
  Recipient to{};
  Amount chance;
  FormulaIndex when{};
  Amount cooldown;  ///< Seconds.
  bool once_per_cast = false;
  // Whose row it is, which with `on` and `effect` tells its cooldown from others. Those of all states share one.
  SkillIndex of_skill{};
  EffectIndex of_effect{};

  bool is_remembered() const { return once_per_cast || cooldown.varies() || cooldown.value.raw > 0; }
  /// Whether it is judged only when its effect's round begins, and not at once.
  bool is_conditional() const { return when != FormulaIndex::none || chance.varies() || is_remembered(); }
};

}  // namespace riposte::sim
