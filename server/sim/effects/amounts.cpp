#include "sim/combat/damage_formula.hpp"
#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

/// One of the shares that are added to an effect's amount.
struct Share {
  const char* scale_name = nullptr;
  Decimal scale;
  const char* name = nullptr;
  Decimal of;
};

}  // namespace

Decimal amount_of(const TickContext& ctx, const PendingEffect& pending, const Unit& target, Working* working) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  const Source& source = pending.source;
  const auto situation = [&] { return situation_of(ctx.world, pending); };
  const Decimal amount = number_of(ctx, effect.amount, situation, working, "amount");
  const std::array<Share, 4> shares{
      {{"phy_scale", effect.phy_scale, "phy_atk", source.phy_atk},
       {"magic_scale", effect.magic_scale, "magic_atk", source.magic_atk},
       {"hp_scale", effect.hp_scale, "max_hp", Decimal::whole(target.attributes().hp)},
       {"damage_share", effect.damage_share, "damage", Decimal::whole(pending.hit.damage)}}};
  Exact sum = to_exact(amount);
  for (const Share& share : shares) sum += Exact{share.scale.raw} * share.of.raw;
  if (working != nullptr && (!effect.amount.varies() || sum != to_exact(amount))) {
    std::string line = "amount = " + to_string(amount);
    for (const Share& share : shares) {
      if (share.scale.raw != 0)
        line += std::string(" + ") + share.scale_name + ' ' + to_string(share.scale) + " * " + share.name + ' ' +
                to_string(share.of);
    }
    working->push_back(sum == to_exact(amount) ? line : line + " = " + to_string(to_decimal(sum)));
  }
  if (effect.damage_type != DamageTypeIndex::none)
    sum = damage_after_defence(ctx, effect.damage_type, sum, target.attributes(), situation(), working);
  const bool is_points =
      effect.action == Action::damage || effect.action == Action::heal || effect.action == Action::shield;
  const Decimal power = is_points || effect.action == Action::resource ? source.power : Decimal::whole(1);
  constexpr Wide most = Decimal::whole(most_points).raw;
  const Decimal result{
      static_cast<std::int64_t>(std::clamp<Wide>(sum * power.raw / exact_one, is_points ? 0 : -most, most))};
  if (working != nullptr && power != Decimal::whole(1))
    working->push_back("with power " + to_string(power) + ", that is " + to_string(result));
  return result;
}

void work_out_times(const TickContext& ctx, PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  const auto situation = [&] { return situation_of(ctx.world, pending); };
  pending.time = ctx.ticks(number_of(ctx, effect.time, situation));
  pending.duration = effect.duration_formula == FormulaIndex::none || pending.is_pulse
                         ? effect.duration
                         : number_of(ctx, effect.duration_formula, situation()).raw * ctx.definitions.tick_rate;
}

Working* explain_effect(const TickContext& ctx, PendingEffect& pending) {
  if (!ctx.scratch.explains) return nullptr;
  const Action action = ctx.definitions.effects[pending.effect].action;
  pending.explanation = 0;
  if (action != Action::damage && action != Action::heal) return nullptr;
  Working& working = ctx.scratch.workings.emplace_back();
  pending.explanation = static_cast<std::uint32_t>(ctx.scratch.workings.size());
  return &working;
}

}  // namespace riposte::sim
