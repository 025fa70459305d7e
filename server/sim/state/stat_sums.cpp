#include "sim/state/stat_sums.hpp"

namespace riposte::sim {
namespace {

constexpr Decimal least_positive{1};

}  // namespace

void StatSums::add(const Modifier& modifier, std::int32_t times) {
  Sum& sum = sums_.at(number(modifier.stat));
  sum.is_touched = true;
  switch (modifier.operation) {
    case Operation::add: sum.added += Wide{modifier.value.raw} * times; break;
    case Operation::multiply:
      for (std::int32_t i = 0; i < times; ++i) {
        constexpr Wide greatest = Wide{product_scale} * 1'000'000 * Decimal::scale;
        sum.product = divide_rounded(std::min(greatest, Wide{sum.product} * modifier.value.raw), Decimal::scale);
      }
      break;
    case Operation::override:
      sum.replacement = std::min(sum.replacement.value_or(modifier.value), modifier.value);
      break;
  }
}

Decimal StatSums::value_of(Stat stat, Decimal base, Decimal least, std::int64_t most) const {
  const Sum& sum = sums_.at(number(stat));
  if (!sum.is_touched) return base;
  if (sum.replacement) return std::clamp(*sum.replacement, least, Decimal::whole(most));
  constexpr Wide reach = Wide{1} << 62;
  const Wide exact = std::clamp(base.raw + sum.added, -reach, reach) * sum.product;
  return {
      divide_rounded(std::clamp(exact, Wide{least.raw} * product_scale, Wide{Decimal::whole(most).raw} * product_scale),
                     product_scale)};
}

Attributes StatSums::applied_to(Attributes attributes, int tick_rate) const {
  const auto change = [&](Stat stat, Decimal& value, Decimal least, std::int64_t most) {
    value = value_of(stat, value, least, most);
  };
  const auto change_whole = [&](Stat stat, std::int32_t& value, std::int64_t least, std::int64_t most) {
    value = static_cast<std::int32_t>(value_of(stat, Decimal::whole(value), Decimal::whole(least), most).whole_part());
  };
  const Decimal usual_speed = attributes.move_speed;
  change_whole(Stat::hp, attributes.hp, 1, most_points);
  change(Stat::phy_atk, attributes.phy_atk, {}, most_points);
  change(Stat::phy_def, attributes.phy_def, Decimal::whole(-most_points), most_points);
  change(Stat::magic_atk, attributes.magic_atk, {}, most_points);
  change(Stat::magic_def, attributes.magic_def, Decimal::whole(-most_points), most_points);
  change(Stat::crit_rate, attributes.crit_rate, {}, 100);
  change(Stat::crit_multiplier, attributes.crit_multiplier, {}, 1000);
  change(Stat::skill_speed, attributes.skill_speed, least_positive, 1000);
  change(Stat::move_speed, attributes.move_speed, {}, 1000);
  change(Stat::attack_speed, attributes.attack_speed, least_positive, 1000);
  change(Stat::cast_speed, attributes.cast_speed, least_positive, 1000);
  change_whole(Stat::air_jumps, attributes.air_jumps, 0, 100);
  change_whole(Stat::poise, attributes.poise.points, 0, most_points);
  change_whole(Stat::guard_points, attributes.guard.points, 0, most_points);
  change(Stat::mass, attributes.mass, least_positive, 1'000'000);

  constexpr std::int64_t whole = Decimal::whole(100).raw;
  attributes.move_speed = {divide_rounded(attributes.move_speed.raw * (whole - slow_.raw), whole)};
  if (attributes.move_speed != usual_speed) attributes.stride = Fixed::from(attributes.move_speed) / tick_rate;
  return attributes;
}

}  // namespace riposte::sim
