#include "sim/state/derived_stats.hpp"

#include <limits>

#include "sim/state/stat_sums.hpp"

namespace riposte::sim {
namespace {

void fill_slots(std::vector<SlottedSkill>& skills, const std::vector<SlottedSkill>& rows) {
  for (const SlottedSkill& row : rows) {
    const auto found = std::ranges::lower_bound(skills, row.slot, {}, &SlottedSkill::slot);
    if (found == skills.end() || found->slot != row.slot) {
      skills.insert(found, row);
    } else if (found->skill != SkillIndex::none) {
      *found = row;
    }
  }
}

void add_items(const Unit& unit, const Definitions& definitions, ItemKind kind, DerivedStats& derived) {
  for (const ItemStack& stack : unit.inventory) {
    const Item& item = definitions.items[stack.item];
    if (!stack.equipped || item.kind != kind) continue;
    derived.tags.add(item.tags);
    fill_slots(derived.skills, item.skills);
    if (item.moveset) derived.movesets.at(item.layer) = item.moveset;
    if (kind == ItemKind::weapon) derived.weapon = stack.item;
  }
}

Modifier modifier_of(const Perk& perk) { return {perk.stat, perk.operation, perk.value, perk.own_stat}; }

/// Its type's, with any that are its own.
Attributes base_of(const Unit& unit, const Definitions& definitions) {
  const Attributes& usual = definitions.unit_types[unit.type].attributes;
  if (unit.build.perks.empty()) return usual;
  StatSums own;
  for (const Perk& perk : unit.build.perks) {
    if (perk.item == ItemIndex::none) own.add(modifier_of(perk), 1);
  }
  return own.applied_to(usual, definitions.tick_rate);
}

/// Calls `visit(modifier, times)` for its growth, and for the modifiers of its items in use and of its effects.
template <class Visit>
void for_each_modifier(const Unit& unit, const Definitions& definitions, Visit visit) {
  for (const Modifier& growth : definitions.unit_types[unit.type].growth) visit(growth, unit.levels_gained);
  for (const Perk& perk : unit.build.perks) {
    const ItemStack* held = find_stack(unit, perk.item);
    if (held != nullptr && held->equipped) visit(modifier_of(perk), 1);
  }
  for (const Status& status : unit.statuses) {
    const std::vector<Modifier>& modifiers = definitions.effects[status.effect].modifiers;
    for (std::size_t row = 0; row < modifiers.size(); ++row) {
      const Modifier& modifier = modifiers[row];
      if (modifier.formula == FormulaIndex::none) {
        visit(modifier, status.stacks);
      } else if (const ModifierValue* known = worked_out(unit, status, row)) {
        visit({modifier.stat, modifier.operation, known->value, modifier.own_stat}, status.stacks);
      }
    }
  }
}

void derive_own_stats(const Unit& unit, const Definitions& definitions, std::vector<Decimal>& stats) {
  std::array<StatSum, max_stats> own;
  std::array<StatSum, max_stats> sums;
  for (const Perk& perk : unit.build.perks) {
    if (perk.item == ItemIndex::none && perk.own_stat != StatIndex::none)
      own.at(number(perk.own_stat) - 1).add(perk.operation, perk.value, 1);
  }
  for_each_modifier(unit, definitions, [&](const Modifier& modifier, std::int32_t times) {
    if (modifier.own_stat != StatIndex::none)
      sums.at(number(modifier.own_stat) - 1).add(modifier.operation, modifier.value, times);
  });
  for (std::size_t i = 0; i < stats.size(); ++i) {
    const StatDef& stat = definitions.stats.at(i + 1);
    stats[i] = sums.at(i).applied_to(own.at(i).applied_to(stats[i], stat.least, stat.most), stat.least, stat.most);
  }
}

std::int32_t passive_count(const Unit& unit, const Definitions& definitions, EffectIndex effect) {
  if (!unit.alive()) return 0;
  const auto gives_it = [&](const ItemStack& b) { return b.equipped && definitions.items[b.item].passive == effect; };
  const auto count =
      std::ranges::count_if(unit.inventory, gives_it) + (definitions.unit_types[unit.type].passive == effect ? 1 : 0);
  return std::min(static_cast<std::int32_t>(count), definitions.effects[effect].max_stacks);
}

void add_passive(Unit& unit, const Definitions& definitions, EffectIndex effect) {
  if (effect == EffectIndex::none) return;
  const auto place = std::ranges::lower_bound(unit.statuses, effect, {}, &Status::effect);
  if (place != unit.statuses.end() && place->effect == effect && place->is_passive) return;
  unit.statuses.insert(place, {.effect = effect,
                               .is_passive = true,
                               .source = {.unit = unit.id},
                               .pulse_in = definitions.effects[effect].period});
}

}  // namespace

void derive_stats(const Unit& unit, const Definitions& definitions, DerivedStats& derived) {
  const UnitType& type = definitions.unit_types[unit.type];
  derived.tags = type.tags;
  derived.immune.clear();
  derived.weapon = ItemIndex::none;
  derived.movesets = type.movesets;
  derived.skills = type.skills;
  derived.stats = type.stats;
  derived.opening_attacks.reset();
  fill_slots(derived.skills, unit.build.skills);
  add_items(unit, definitions, ItemKind::gear, derived);
  add_items(unit, definitions, ItemKind::weapon, derived);
  if (derived.weapon != ItemIndex::none && rounds_of(unit, definitions, derived.weapon) == 0)
    derived.tags.mask |= empty_tag;

  StatSums sums;
  for_each_modifier(unit, definitions,
                    [&](const Modifier& modifier, std::int32_t times) { sums.add(modifier, times); });
  for (const Status& status : unit.statuses) {
    const Effect& effect = definitions.effects[status.effect];
    derived.tags.add(effect.tags);
    derived.immune.add(effect.immune);
    fill_slots(derived.skills, effect.skills);
    const ModifierValue* slow = effect.slow.varies() ? worked_out(unit, status, effect.modifiers.size()) : nullptr;
    sums.slow_by(slow != nullptr ? slow->value : effect.slow.value);
  }
  if (!derived.stats.empty()) derive_own_stats(unit, definitions, derived.stats);
  derived.attributes = sums.applied_to(base_of(unit, definitions), definitions.tick_rate);
  std::erase_if(derived.skills, [](const SlottedSkill& row) { return row.skill == SkillIndex::none; });
  for (SlottedSkill& row : derived.skills) {
    if (row.level == 0) row.level = unit.level();
  }
}

const ModifierValue* worked_out(const Unit& unit, const Status& status, std::size_t row) {
  const auto found = std::ranges::find_if(unit.modifier_values, [&](const ModifierValue& each) {
    return each.effect == status.effect && each.source == status.source.unit && each.row == row;
  });
  return found == unit.modifier_values.end() ? nullptr : &*found;
}

void hand_out(Unit& unit, const Definitions& definitions, std::span<const StartingItem> items) {
  unit.inventory.clear();
  for (const StartingItem& start : items) {
    const Item& item = definitions.items[start.item];
    unit.inventory.push_back({start.item, start.count, item.magazine, is_free_for(unit, definitions, item)});
  }
  std::ranges::sort(unit.inventory, {}, &ItemStack::item);
}

void equip_new_unit(Unit& unit, const Definitions& definitions) {
  const UnitType& type = definitions.unit_types[unit.type];
  for (const ResourceDef& resource_def : type.resource_defs)
    unit.resources.push_back({resource_def.start.raw * definitions.tick_rate});
  unit.inventory = unit.build.items;
  if (!unit.build.has_items) hand_out(unit, definitions, type.items);
  unit.hp = std::numeric_limits<std::int32_t>::max();
  update_derived_stats(unit, definitions);
}

void update_derived_stats(Unit& unit, const Definitions& definitions) {
  add_passive(unit, definitions, definitions.unit_types[unit.type].passive);
  for (const ItemStack& stack : unit.inventory) {
    if (stack.equipped) add_passive(unit, definitions, definitions.items[stack.item].passive);
  }
  for (Status& status : unit.statuses) {
    if (status.is_passive) status.stacks = passive_count(unit, definitions, status.effect);
  }
  std::erase_if(unit.statuses, [](const Status& status) { return status.stacks == 0; });
  std::erase_if(unit.modifier_values, [&](const ModifierValue& each) {
    return std::ranges::count(unit.statuses, each.effect, &Status::effect) == 0;
  });
  derive_stats(unit, definitions, unit.derived);
  unit.hp = std::min(unit.hp, unit.attributes().hp);
}

Source source_of(const Unit& unit, const Definitions& definitions, SkillIndex skill, std::int32_t level) {
  const Attributes& attributes = unit.attributes();
  return {unit.id,
          unit.team,
          skill,
          level,
          definitions.skills[skill].at(level).power,
          attributes.phy_atk,
          attributes.magic_atk,
          attributes.crit_rate,
          attributes.crit_multiplier};
}

Source source_of(const Unit& unit, const Definitions& definitions, const Use& use) {
  Source source = source_of(unit, definitions, use.skill, use.level);
  if (const Skill& skill = definitions.skills[use.skill]; skill.charge_time > 0) {
    const Wide gained = Wide{skill.charge_power.raw - Decimal::scale} * use.charge;
    source.power = scaled(source.power, {Decimal::scale + divide_rounded(gained, skill.charge_time * Decimal::scale)});
  }
  return source;
}

const SlottedSkill* skill_in(const Unit& unit, std::optional<SlotIndex> slot) {
  if (!slot) return nullptr;
  const auto found = std::ranges::find(unit.derived.skills, *slot, &SlottedSkill::slot);
  return found == unit.derived.skills.end() ? nullptr : &*found;
}

std::int64_t shield_of(const Unit& unit) {
  std::int64_t sum = 0;
  for (const Status& status : unit.statuses) sum += status.shield;
  return sum;
}

std::int32_t rounds_of(const Unit& unit, const Definitions& definitions, ItemIndex weapon) {
  const ItemStack* held = find_stack(unit, weapon);
  if (held == nullptr) return 0;
  const Item& item = definitions.items[weapon];
  if (item.magazine > 0) return held->loaded;
  if (item.ammo == ItemIndex::none) return std::numeric_limits<std::int32_t>::max();
  const ItemStack* loose = find_stack(unit, item.ammo);
  return loose == nullptr ? 0 : loose->count;
}

bool is_free_for(const Unit& unit, const Definitions& definitions, const Item& item) {
  return item.can_be_worn() && std::ranges::none_of(unit.inventory, [&](const ItemStack& worn) {
           return worn.equipped && definitions.items[worn.item].place == item.place;
         });
}

}  // namespace riposte::sim
