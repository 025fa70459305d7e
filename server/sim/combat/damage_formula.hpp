#pragma once

#include "sim/formulas/evaluate.hpp"

// The damage formula of docs/reference/rules/core.md.
namespace riposte::sim {

/// What is left of `amount` once the target's defence against `type` has had its say. It is never negative.
Exact damage_after_defence(const TickContext& ctx, DamageTypeIndex type, Exact amount, const Attributes& victim,
                           const Situation& situation, Working* working);

/// A contact's damage before its factors, or nothing if its skill is not meant to harm.
std::optional<Exact> skill_damage(const TickContext& ctx, const Source& attacker, const Attributes& victim,
                                  const Situation& situation, Working* working);

/// Before `min_damage`. `multiplier` is that of a crit, or of chip damage. Only this step rounds.
/// The columns' ranges keep the greatest product below 2^122, and the result within 2^62.
constexpr std::int64_t damage_times(Exact damage, Decimal damage_scale, Decimal multiplier) {
  const Wide whole = damage * damage_scale.raw * multiplier.raw / (Wide{exact_one} * exact_one);
  return static_cast<std::int64_t>(std::min(whole, Wide{1} << 62));
}

}  // namespace riposte::sim
