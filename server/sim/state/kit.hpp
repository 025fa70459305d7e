#pragma once

#include "sim/defs/definitions.hpp"

// What a unit has and bears. All but DerivedStats have lines in fields.hpp.

namespace riposte::sim {

/// Who is behind a blow or an effect, as they were when it left them. So it can outlast them.
struct Source {
  UnitId unit{};
  std::uint16_t team = 0;
  SkillIndex skill{};
  std::int32_t level = 0;  ///< Of that skill.
  Decimal power;
  Decimal phy_atk;
  Decimal magic_atk;
  Decimal crit_rate;
  Decimal crit_multiplier;
  bool is_retaliation = false;  ///< It answers a blow, and is not answered in turn.
  std::uint32_t cast = 0;       ///< Tells one release or swing of its unit from others, if the pack `numbers_casts`.
};

/// The product of two factors, to four places, and no greater than a `damage_scale` can be.
constexpr Decimal scaled(Decimal factor, Decimal by) {
  return std::min(Decimal::whole(1000), Decimal{divide_rounded(factor.raw * by.raw, Decimal::scale)});
}

/// A skill in progress. It stays the one that was begun, whatever becomes of its slot.
struct Use {
  SkillIndex skill{};
  std::int32_t level = 0;
  StateTime charge = 0;
  bool unpaid = false;      ///< It commits at its release, which is still to come.
  bool unreleased = false;  ///< Leaving it now would be an interruption.
  bool exhausted = false;   ///< It could not be paid for, or has lost its slot.
  ItemIndex weapon{};       ///< What was in hand at its beginning, if the skill depends on that.
};

struct Cooldown {
  std::uint32_t key = 0;   ///< A skill's index, or a `Skill::group`.
  std::int32_t spent = 0;  ///< Charges. With none, it is only kept for its carry, while the skill is used at once.
  Ticks left = 0;          ///< Until one of them comes back.
  Ticks length = 0;
  Fixed rounding;  ///< Of that length.
  Fixed carry;     ///< Ticks by which its waits in a row, this one included, are longer than they should be.
};

/// What a unit has of the resource at the same place in its type's `resource_defs`.
struct ResourcePool {
  /// In ten-thousandths, times the tick rate, so that a tick's regeneration is whole.
  std::int64_t amount = 0;
  Ticks wait = 0;
};

/// A lasting effect.
struct Status {
  EffectIndex effect{};
  bool is_passive = false;  ///< It lasts for as long as the unit's type or an item in use gives it.
  Source source;
  std::int32_t stacks = 0;
  ExactTime left = 0;  ///< 0: it has no end.
  ExactTime pulse_in = 0;
  Decimal owed;            ///< The fraction of a point that earlier pulses left over.
  std::int32_t basis = 0;  ///< The damage that set it off.
  std::int32_t shield = 0;
  Vec3 origin;             ///< For pulses that push: what they are away from, on the ground.
  bool is_placed = false;  ///< That stays where it is, rather than go with the source.
  // Of the hit that set it off, if the pack `recalls_hits`:
  std::int32_t taken = 0;
  bool was_crit = false;
  PartIndex part{};
};

/// What the formula of a modifier, or of a `slow`, came to when it was last worked out.
struct ModifierValue {
  EffectIndex effect{};
  UnitId source{};
  std::uint32_t row = 0;  ///< Among its effect's modifiers, or their number for its `slow`.
  Decimal value;

  friend bool operator==(const ModifierValue&, const ModifierValue&) = default;
};

/// A trigger that has fired for a unit, and is cooling down or must not fire again for the same cast.
struct TriggerRecord {
  // As in its EffectTrigger:
  SkillIndex of_skill{};
  EffectIndex of_effect{};
  TriggerEvent on{};
  EffectIndex effect{};
  Tick ready{};  ///< The first on which it can fire again.
  UnitId caster{};
  std::uint32_t cast = 0;
};

/// A variable that does not have its starting value.
struct VariableValue {
  VariableIndex variable{};
  std::uint16_t team = 0;  ///< If it is a team's.
  Decimal value;

  std::pair<VariableIndex, std::uint16_t> key() const { return {variable, team}; }
};

struct ItemStack {
  ItemIndex item{};
  std::int32_t count = 0;
  std::int32_t loaded = 0;
  bool equipped = false;

  friend bool operator==(const ItemStack&, const ItemStack&) = default;
};

/// The attacks that some buttons start from a unit's first states.
struct OpeningAttacks {
  Buttons buttons = 0;
  Fixed closest_range;  ///< From there, any of them will do.
  bool are_all_shots = false;
  StateTime wind_up = 0;  ///< The shortest of those with a blade, at speed 1.
  Angle bearing;          ///< Where it wants its target: ahead, unless none of them reaches there.
  SkillIndex shot{};      ///< The first that shoots.
};

/// What a unit's type, level, items and effects come to. It is worked out afresh from them whenever one changes, and
/// so has no place in hashes or keyframes.
struct DerivedStats {
  Attributes attributes;
  Tags tags;  ///< Without those of its states.
  Tags immune;
  ItemIndex weapon{};
  Movesets movesets;
  std::vector<SlottedSkill> skills;
  std::vector<Decimal> stats;                     ///< As in its type.
  std::optional<OpeningAttacks> opening_attacks;  ///< Once its AI has asked.
};

}  // namespace riposte::sim
