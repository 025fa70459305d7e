#pragma once

#include <span>

#include "sim/state/unit_tags.hpp"

// What a unit's type, level, items and effects come to. Nothing here needs a tick in progress.

namespace riposte::sim {

/// It fills `derived` in place, so that the memory of its lists is used again.
void derive_stats(const Unit& unit, const Definitions& definitions, DerivedStats& derived);

/// What a formula of the status came to, or null if that has not been worked out yet.
const ModifierValue* worked_out(const Unit& unit, const Status& status, std::size_t row);

/// Makes `items` its whole inventory. Each is in use if its place is still free.
void hand_out(Unit& unit, const Definitions& definitions, std::span<const StartingItem> items);

/// Gives a unit that has nothing yet its own items or its type's, its resources, and its derived stats and hp.
void equip_new_unit(Unit& unit, const Definitions& definitions);

/// Makes its passives those of its type and of the items that it has in use, or none if it is dead. Then it works
/// out `Unit::derived` again, and cuts the unit's hp to the new maximum.
void update_derived_stats(Unit& unit, const Definitions& definitions);

/// A unit as the source of what `skill`, which may be none, does at `level`.
Source source_of(const Unit& unit, const Definitions& definitions, SkillIndex skill = {}, std::int32_t level = 0);

/// Likewise for a skill in progress, with the power of its charge.
Source source_of(const Unit& unit, const Definitions& definitions, const Use& use);

/// The skill that `unit` has in `slot`, if there are both.
const SlottedSkill* skill_in(const Unit& unit, std::optional<SlotIndex> slot);

/// All that its shields can still take.
std::int64_t shield_of(const Unit& unit);

/// Null if it has none of `item`.
template <class Owner>
auto* find_stack(Owner& unit, ItemIndex item) {
  const auto found = std::ranges::find(unit.inventory, item, &ItemStack::item);
  return found == unit.inventory.end() ? nullptr : &*found;
}

/// What the weapon in its hand can fire without reloading.
std::int32_t rounds_of(const Unit& unit, const Definitions& definitions, ItemIndex weapon);

/// Whether nothing that it has in use is worn where `item` would be.
bool is_free_for(const Unit& unit, const Definitions& definitions, const Item& item);

}  // namespace riposte::sim
