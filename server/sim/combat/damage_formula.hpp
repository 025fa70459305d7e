#pragma once

#include <algorithm>

#include "sim/state/kit.hpp"

namespace riposte::sim {

/// The product of two factors, to four places, and no greater than a `damage_scale` can be.
constexpr Decimal scaled(Decimal factor, Decimal by) {
  return std::min(Decimal::whole(1000), Decimal{divide_rounded(factor.raw * by.raw, Decimal::scale)});
}

/// The damage formula of docs/rules.md, before `min_damage`. `multiplier` is that of a crit, or of chip damage.
/// Every product is exact, and only the last step rounds.
/// The columns' ranges keep the greatest product below 2^115, and the result below 2^62.
constexpr std::int64_t damage_of(const Source& attacker, const Attributes& victim, const Rank& skill,
                                 Decimal damage_scale, Decimal multiplier) {
  constexpr Wide scale = Decimal::scale;
  const auto part = [&](Decimal attack, Decimal defence, Decimal bonus) {
    return std::max<Wide>(0, Wide{attack.raw} * skill.atk_scale.raw + (bonus.raw - defence.raw) * scale);
  };
  const bool magic = skill.magic_damage.raw > 0;
  const bool physical = !magic || skill.phy_damage.raw != 0;
  const Wide sum = (physical ? part(attacker.phy_atk, victim.phy_def, skill.phy_damage) : 0) +
                   (magic ? part(attacker.magic_atk, victim.magic_def, skill.magic_damage) : 0);

  return static_cast<std::int64_t>(sum * damage_scale.raw * multiplier.raw / (scale * scale * scale * scale));
}

}  // namespace riposte::sim
