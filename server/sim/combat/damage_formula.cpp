#include "sim/combat/damage_formula.hpp"

namespace riposte::sim {
namespace {

/// One kind of a skill's damage, and the words for it.
struct DamagePart {
  Decimal attack;
  Decimal bonus;
  DamageTypeIndex type{};
  const char* attack_name = nullptr;
  const char* bonus_name = nullptr;
};

std::string shown(Exact value) { return to_string(to_decimal(value)); }

}  // namespace

Exact damage_after_defence(const TickContext& ctx, DamageTypeIndex type, Exact amount, const Attributes& victim,
                           const Situation& situation, Working* working) {
  const DamageType& defined = ctx.definitions.damage_types[type];
  if (defined.formula == FormulaIndex::none) {
    const Decimal defence = type == physical_damage ? victim.phy_def : victim.magic_def;
    const Exact left = std::max<Exact>(0, amount - to_exact(defence));
    if (working != nullptr) {
      working->push_back(defined.id + " damage = max(0, amount " + shown(amount) +
                         (type == physical_damage ? " - phy_def " : " - magic_def ") + to_string(defence) +
                         ") = " + shown(left));
    }
    return left;
  }
  Situation with_amount = situation;
  with_amount.amount = amount;
  return to_exact(
      number_of(ctx, defined.formula, with_amount, working, working != nullptr ? defined.id + " damage" : ""));
}

std::optional<Exact> skill_damage(const TickContext& ctx, const Source& attacker, const Attributes& victim,
                                  const Situation& situation, Working* working) {
  const Skill& skill = ctx.definitions.skills[attacker.skill];
  const Rank& rank = skill.at(attacker.level);
  const auto given = [&]() -> const Situation& { return situation; };
  const Decimal atk_scale = number_of(ctx, rank.atk_scale, given, working, "atk_scale");
  const Decimal physical = number_of(ctx, rank.phy_damage, given, working, "phy_damage");
  const Decimal magic = number_of(ctx, rank.magic_damage, given, working, "magic_damage");
  if (atk_scale.raw <= 0 && physical.raw <= 0 && magic.raw <= 0) return std::nullopt;
  Exact sum = 0;
  const auto add = [&](const DamagePart& part) {
    const Exact amount = Exact{part.attack.raw} * atk_scale.raw + to_exact(part.bonus);
    if (working != nullptr) {
      working->push_back(std::string("amount = ") + part.attack_name + ' ' + to_string(part.attack) + " * atk_scale " +
                         to_string(atk_scale) + " + " + part.bonus_name + ' ' + to_string(part.bonus) + " = " +
                         shown(amount));
    }
    const DamageTypeIndex type = skill.damage_type == DamageTypeIndex::none ? part.type : skill.damage_type;
    sum += damage_after_defence(ctx, type, amount, victim, situation, working);
  };
  // Which kinds it has does not hang on what a formula comes to.
  const bool has_magic = magic.raw > 0 || rank.magic_damage.varies();
  if (!has_magic || physical.raw != 0 || rank.phy_damage.varies())
    add({attacker.phy_atk, physical, physical_damage, "phy_atk", "phy_damage"});
  if (has_magic) add({attacker.magic_atk, magic, magic_damage, "magic_atk", "magic_damage"});
  return sum;
}

}  // namespace riposte::sim
