#pragma once

#include <algorithm>

#include "sim/defs/moveset.hpp"

// Skills, compiled, with what they cost and what they let loose.

namespace riposte::sim {

/// A skill's numbers from one level on.
struct Rank {
  std::int32_t level = 1;
  Ticks cooldown = 0;
  Fixed cooldown_rounding;
  FormulaIndex cooldown_formula{};
  Amount phy_damage;
  Amount magic_damage;
  Amount atk_scale;
  Decimal power = Decimal::whole(1);
  Decimal cost_scale = Decimal::whole(1);
};

enum class CostTiming : std::uint8_t { use, release };

struct Cost {
  ResourceIndex resource{};
  CostTiming per{};
  Amount amount;
};

enum class ShotOrigin : std::uint8_t { unit, point };

struct Shot {
  ProjectileIndex projectile{};
  ShotOrigin origin{};
  Vec3 offset;
  bool at_chest = true;  ///< Its height is the unit's chest's, and not `offset.y`.
  Amount count;
  Angle fan;
  Amount spread;  ///< Degrees, as are the next two.
  Amount yaw;
  Amount pitch;
  Decimal stagger;  ///< Seconds.
};

enum class Commit : std::uint8_t { begin, release };
/// From `selected` on, it is directed at a unit.
enum class Targeting : std::uint8_t { forward, self, aim, ground, point, selected, nearest, chosen, held };
enum class Side : std::uint8_t { enemies, allies, all, props };
/// Which of its hits are tested against where its player saw the victims.
enum class LagCompensation : std::uint8_t { hitscan, on, off };

struct Skill {
  std::string id;
  std::vector<Rank> ranks{Rank{}};  ///< By level, from 1.
  std::optional<std::int32_t> hit_max;
  std::optional<Fixed> range;
  std::int32_t charges = 1;
  std::uint32_t group = 0;  ///< Its key among a unit's cooldowns, which is above every skill's index; or 0.
  std::optional<Ticks> group_cooldown;
  Fixed group_cooldown_rounding;
  FormulaIndex group_cooldown_formula{};
  Commit commit{};
  Standing standing{};
  TagTest tags;
  FormulaIndex when{};
  DamageTypeIndex damage_type{};  ///< None: physical for `phy_damage`, and magic for `magic_damage`.
  bool ignores_silence = false;
  ItemIndex weapon{};
  std::int32_t ammo = 0;
  Targeting targeting{};
  Side targets{};
  Fixed target_range;
  bool needs_target = false;
  Ticks charge_time = 0;
  Decimal charge_power;
  LagCompensation compensation{};
  std::vector<Cost> costs;
  std::vector<Shot> shots;
  std::vector<EffectTrigger> effects;
  std::vector<SkillIndex> linked;
  Fixed reach;  ///< How far off its release can harm an enemy. It is 0 if it is no attack.

  bool uses_cursor() const { return targeting == Targeting::point || targeting == Targeting::chosen; }

  bool has_effect_on(TriggerEvent event) const { return std::ranges::count(effects, event, &EffectTrigger::on) > 0; }
  /// Whether it gives its target an effect with no contact, and that target can be an enemy.
  bool affects_enemy_directly() const {
    const auto is_for_target = [](const EffectTrigger& trigger) {
      return trigger.on <= TriggerEvent::release && trigger.to == Recipient::target;
    };
    return targeting != Targeting::self && targets != Side::allies && targets != Side::props &&
           std::ranges::any_of(effects, is_for_target);
  }
  const Rank& at(std::int32_t level) const {
    return *(std::ranges::upper_bound(ranks.begin() + 1, ranks.end(), level, {}, &Rank::level) - 1);
  }
};

struct SlottedSkill {
  SlotIndex slot{};
  SkillIndex skill{};      ///< None, from an effect, empties the slot.
  std::int32_t level = 0;  ///< 0: the unit's.

  friend bool operator==(const SlottedSkill&, const SlottedSkill&) = default;
};

/// A row of `unit_resources`.
struct ResourceDef {
  ResourceIndex resource{};
  Decimal max;
  Decimal start;
  Amount regen;     ///< In a second.
  Ticks delay = 0;  ///< Rounded up.
  Fixed delay_rounding;
};

}  // namespace riposte::sim
