#pragma once

#include "sim/state/kit.hpp"

// What a player brings to a match, beyond a unit's type and level.

namespace riposte::sim {

/// A change to an attribute that is one unit's own.
struct Perk {
  /// It counts while this is in use. With none, it stands in for the type's own value, before levels and modifiers.
  ItemIndex item{};
  Stat stat{};
  Operation operation{};
  Decimal value;
  StatIndex own_stat{};  ///< As in a Modifier.

  friend bool operator==(const Perk&, const Perk&) = default;
};

/// What a unit begins each of its lives with. Each member has a line in fields.hpp.
struct Build {
  std::vector<Perk> perks;
  std::vector<SlottedSkill> skills;
  bool has_items = false;        ///< In place of its type's.
  std::vector<ItemStack> items;  ///< By item.

  friend bool operator==(const Build&, const Build&) = default;
};

struct Stock {
  ResourceIndex resource{};
  Decimal amount;

  friend bool operator==(const Stock&, const Stock&) = default;
};

struct Character {
  Build build;
  // For its first life only:
  std::int32_t hp = 0;  ///< 0: its greatest.
  std::vector<Stock> stocks;

  friend bool operator==(const Character&, const Character&) = default;
};

}  // namespace riposte::sim
