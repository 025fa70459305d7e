#include "sim/state/stat_sums.hpp"

namespace riposte::sim {
namespace {

constexpr Decimal least_positive{1};

}  // namespace

void StatSum::add(Operation operation, Decimal value, std::int32_t times) {
  is_touched_ = true;
  switch (operation) {
    case Operation::add: added_ += Wide{value.raw} * times; break;
    case Operation::multiply:
      for (std::int32_t i = 0; i < times; ++i) {
        constexpr Wide greatest = Wide{product_scale} * 1'000'000 * Decimal::scale;
        product_ = divide_rounded(std::clamp<Wide>(Wide{product_} * value.raw, 0, greatest), Decimal::scale);
      }
      break;
    case Operation::override: replacement_ = std::min(replacement_.value_or(value), value); break;
  }
}

Decimal StatSum::applied_to(Decimal base, Decimal least, Decimal most) const {
  if (!is_touched_) return base;
  if (replacement_) return std::clamp(*replacement_, least, most);
  constexpr Wide reach = Wide{1} << 62;
  const Wide exact = std::clamp(base.raw + added_, -reach, reach) * product_;
  return {divide_rounded(std::clamp(exact, Wide{least.raw} * product_scale, Wide{most.raw} * product_scale),
                         product_scale)};
}

Attributes StatSums::applied_to(Attributes attributes, int tick_rate) const {
  const auto change = [&](Stat stat, Decimal& value, Decimal least, std::int64_t most) {
    value = sums_.at(number(stat)).applied_to(value, least, Decimal::whole(most));
  };
  const auto change_whole = [&](Stat stat, std::int32_t& value, std::int64_t least, std::int64_t most) {
    Decimal exact = Decimal::whole(value);
    change(stat, exact, Decimal::whole(least), most);
    value = static_cast<std::int32_t>(exact.whole_part());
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
  change_whole(Stat::min_hp, attributes.min_hp, 0, most_points);
  change(Stat::time_scale, attributes.time_scale, slowest_time, 1);
  change(Stat::stealth, attributes.stealth, Decimal::whole(-1000), 1000);
  change(Stat::detection, attributes.detection, {}, 1000);

  constexpr std::int64_t whole = Decimal::whole(100).raw;
  attributes.move_speed = {divide_rounded(attributes.move_speed.raw * (whole - slow_.raw), whole)};
  if (attributes.move_speed != usual_speed) attributes.stride = Fixed::from(attributes.move_speed) / tick_rate;
  return attributes;
}

Decimal value_of(const Attributes& attributes, Stat stat) {
  switch (stat) {
    case Stat::hp: return Decimal::whole(attributes.hp);
    case Stat::phy_atk: return attributes.phy_atk;
    case Stat::phy_def: return attributes.phy_def;
    case Stat::magic_atk: return attributes.magic_atk;
    case Stat::magic_def: return attributes.magic_def;
    case Stat::crit_rate: return attributes.crit_rate;
    case Stat::crit_multiplier: return attributes.crit_multiplier;
    case Stat::skill_speed: return attributes.skill_speed;
    case Stat::move_speed: return attributes.move_speed;
    case Stat::attack_speed: return attributes.attack_speed;
    case Stat::cast_speed: return attributes.cast_speed;
    case Stat::air_jumps: return Decimal::whole(attributes.air_jumps);
    case Stat::poise: return Decimal::whole(attributes.poise.points);
    case Stat::guard_points: return Decimal::whole(attributes.guard.points);
    case Stat::mass: return attributes.mass;
    case Stat::min_hp: return Decimal::whole(attributes.min_hp);
    case Stat::time_scale: return attributes.time_scale;
    case Stat::stealth: return attributes.stealth;
    case Stat::detection: return attributes.detection;
  }
  return {};
}

}  // namespace riposte::sim
