#pragma once

#include "sim/defs/skill.hpp"

namespace riposte::sim {

enum class ItemKind : std::uint8_t { weapon, gear, consumable, ammo, instant };

/// A row of `items`, with its skills.
struct Item {
  std::string id;
  ItemKind kind{};
  std::int32_t stack = 1;
  std::uint32_t place = 0;  ///< Where it is worn: 0 for the hand, or else one more than its equipment slot's index.
  std::optional<StateIndex> moveset;  ///< By its initial state.
  std::uint8_t layer = 0;
  Tags tags;
  EffectIndex passive{};
  EffectIndex effect{};
  std::int32_t magazine = 0;
  ItemIndex ammo{};
  FormulaIndex when{};  ///< Of a unit that would pick it up.
  std::vector<SlottedSkill> skills;

  bool can_be_worn() const { return kind <= ItemKind::gear; }
};

/// A row of `unit_items`.
struct StartingItem {
  ItemIndex item{};
  std::int32_t count = 0;
};

}  // namespace riposte::sim
