#include "sim/effects/effects.hpp"

// A modifier whose formula reads an attribute is a conversion. Formulas are worked out in tiers, and each sees
// attributes with only the tiers before its own. So their order does not matter, and two conversions cannot feed each
// other.

namespace riposte::sim {
namespace {

/// The greatest hp has a tier to itself, so that other conversions never find a unit's hp above it.
enum class Tier : std::uint8_t { plain, to_max_hp, conversion };

bool is_conversion(const Formula& formula) {
  return std::ranges::any_of(formula.code, [](const Instruction& step) {
    return (step.read >= Read::max_hp && step.read <= Read::stat && step.read != Read::level) ||
           step.read == Read::poise || step.read == Read::guard_points ||
           (step.read >= Read::phy_atk && step.read <= Read::crit_multiplier);
  });
}

Tier tier_of(const Formula& formula, const Effect& effect, std::size_t row) {
  if (!is_conversion(formula)) return Tier::plain;
  const bool is_of_hp = row < effect.modifiers.size() && effect.modifiers[row].own_stat == StatIndex::none &&
                        effect.modifiers[row].stat == Stat::hp;
  return is_of_hp ? Tier::to_max_hp : Tier::conversion;
}

/// Adds the values of the unit's formulas of that tier, and says whether it has any of a later one. `told` has the
/// values from before.
bool add_values(const TickContext& ctx, const Unit& unit, Tier tier, std::span<const ModifierValue> told,
                std::vector<ModifierValue>& values) {
  bool has_more = false;
  for (const Status& status : unit.statuses) {
    const Effect& effect = ctx.definitions.effects[status.effect];
    if (!effect.has_varying_modifiers) continue;
    const PendingEffect pending = effect_of(ctx, unit, strongest_of(ctx, unit, status));
    const Situation situation = situation_of(ctx.world, pending);
    for (std::uint32_t row = 0; row <= effect.modifiers.size(); ++row) {
      const FormulaIndex formula = row < effect.modifiers.size() ? effect.modifiers[row].formula : effect.slow.formula;
      if (formula == FormulaIndex::none) continue;
      const Tier its_tier = tier_of(ctx.definitions.formulas[formula], effect, row);
      has_more |= its_tier > tier;
      if (its_tier != tier) continue;
      ModifierValue value{status.effect, status.source.unit, row};
      // A predictor knows the numbers of no unit but its own, so it keeps what it was told of the rest.
      const auto known = ctx.is_predicted() && pending.source.unit != unit.id
                             ? std::ranges::find_if(told,
                                                    [&](const ModifierValue& each) {
                                                      return each.effect == value.effect &&
                                                             each.source == value.source && each.row == row;
                                                    })
                             : told.end();
      value.value = known != told.end() ? known->value : number_of(ctx, formula, situation);
      values.push_back(value);
    }
  }
  return has_more;
}

}  // namespace

void update_modifiers(const TickContext& ctx, std::span<Unit> units) {
  std::vector<ModifierUpdate>& updates = ctx.scratch.modifier_updates;
  std::size_t count = 0;
  for (Unit& unit : units) {
    if (unit.statuses.empty() || (ctx.is_predicted() && unit.id != ctx.scratch.predicted_for)) continue;
    updates.resize(std::max(updates.size(), count + 1));
    ModifierUpdate& update = updates[count];
    update.unit = &unit;
    update.before = unit.modifier_values;
    update.values.clear();
    update.converts = add_values(ctx, unit, Tier::plain, update.before, update.values);
    count += update.converts || update.values != update.before ? 1U : 0U;
  }
  const std::span<ModifierUpdate> due = std::span(updates).first(count);
  const auto take_up = [](const ModifierUpdate& update) -> Unit& {
    update.unit->modifier_values = update.values;
    return *update.unit;
  };
  for (const Tier tier : {Tier::to_max_hp, Tier::conversion}) {
    if (std::ranges::none_of(due, &ModifierUpdate::converts)) break;
    for (const ModifierUpdate& update : due) {
      if (tier != Tier::to_max_hp && update.unit->modifier_values == update.values) continue;
      Unit& unit = take_up(update);
      derive_stats(unit, ctx.definitions, unit.derived);
    }
    for (ModifierUpdate& update : due)
      update.converts = update.converts && add_values(ctx, *update.unit, tier, update.before, update.values);
  }
  for (const ModifierUpdate& update : due) refresh_stats(ctx, take_up(update));
}

}  // namespace riposte::sim
