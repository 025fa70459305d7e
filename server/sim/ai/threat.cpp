#include "sim/ai/threat.hpp"

namespace riposte::sim {

void add_threat(const TickContext& ctx, Unit& unit, UnitId attacker, std::int64_t damage) {
  const Unit* enemy = ctx.world.find(attacker);
  if (enemy == nullptr || enemy->team == unit.team) return;
  std::vector<Threat>& threats = unit.threats;
  auto known = std::ranges::lower_bound(threats, attacker, {}, &Threat::unit);
  if (known == threats.end() || known->unit != attacker) known = threats.insert(known, {attacker});
  known->points = std::min(Decimal{known->points.raw + Decimal::whole(std::min(damage, most_points)).raw},
                           Decimal::whole(most_points));
  known->points = std::max(known->points, Decimal::whole(1));
  known->harmed = ctx.world.tick;
  if (threats.size() <= max_threats) return;
  threats.erase(std::ranges::min_element(threats, {}, [&](const Threat& each) {
    return std::pair{each.points, ctx.world.tie_break(each.unit)};
  }));
}

void fade_threats(const TickContext& ctx, Unit& unit, Ticks ticks) {
  // Each `threat_time` halves it, near enough: 0.6931 is the logarithm of 2.
  const std::int64_t half_life = ctx.definitions.ais[unit.ai.profile].threat_time * Decimal::scale;
  const std::int64_t half_loss = std::min<std::int64_t>(half_life, ticks * std::int64_t{6931} / 2);
  for (Threat& threat : unit.threats)
    threat.points.raw =
        static_cast<std::int64_t>(Wide{threat.points.raw} * (half_life - half_loss) / (half_life + half_loss));
  constexpr Decimal forgotten{2'500};
  std::erase_if(unit.threats, [&](const Threat& each) {
    const Unit* enemy = ctx.living(each.unit);
    return each.points < forgotten || enemy == nullptr || enemy->team == unit.team;
  });
}

}  // namespace riposte::sim
