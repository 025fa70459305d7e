#include "sim/state/derived_stats.hpp"

#include <limits>

#include "sim/combat/damage_formula.hpp"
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

void add_items(const Unit& unit, const Definitions& definitions, ItemKind kind, Traits& traits) {
  for (const Belonging& belonging : unit.belongings) {
    const Item& item = definitions.items[belonging.item];
    if (!belonging.equipped || item.kind != kind) continue;
    traits.tags |= item.tags;
    fill_slots(traits.skills, item.skills);
    if (item.moveset) traits.movesets.at(item.layer) = item.moveset;
    if (kind == ItemKind::weapon) traits.weapon = belonging.item;
  }
}

/// Its type's, with any that are its own.
Attributes base_of(const Unit& unit, const Definitions& definitions) {
  const Attributes& usual = definitions.unit_types[unit.type].attributes;
  if (unit.build.perks.empty()) return usual;
  StatSums own;
  for (const Perk& perk : unit.build.perks) {
    if (perk.item == ItemIndex::none) own.add({perk.stat, perk.operation, perk.value}, 1);
  }
  return own.applied_to(usual, definitions.tick_rate);
}

std::int32_t passive_count(const Unit& unit, const Definitions& definitions, EffectIndex effect) {
  if (!unit.alive()) return 0;
  const auto gives_it = [&](const Belonging& b) { return b.equipped && definitions.items[b.item].passive == effect; };
  const auto count =
      std::ranges::count_if(unit.belongings, gives_it) + (definitions.unit_types[unit.type].passive == effect ? 1 : 0);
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

void derive_traits(const Unit& unit, const Definitions& definitions, Traits& traits) {
  const UnitType& type = definitions.unit_types[unit.type];
  traits = {.tags = type.tags, .movesets = type.movesets, .skills = std::move(traits.skills)};
  traits.skills.assign(type.skills.begin(), type.skills.end());
  fill_slots(traits.skills, unit.build.skills);
  add_items(unit, definitions, ItemKind::gear, traits);
  add_items(unit, definitions, ItemKind::weapon, traits);
  if (traits.weapon != ItemIndex::none && rounds_of(unit, definitions, traits.weapon) == 0) traits.tags |= empty_tag;

  StatSums sums;
  for (const Modifier& growth : type.growth) sums.add(growth, unit.levels_gained);
  for (const Perk& perk : unit.build.perks) {
    const Belonging* held = belonging_of(unit, perk.item);
    if (held != nullptr && held->equipped) sums.add({perk.stat, perk.operation, perk.value}, 1);
  }
  for (const Status& status : unit.statuses) {
    const Effect& effect = definitions.effects[status.effect];
    traits.tags |= effect.tags;
    traits.immune |= effect.immune;
    fill_slots(traits.skills, effect.skills);
    for (const Modifier& modifier : effect.modifiers) sums.add(modifier, status.stacks);
    sums.slow_by(effect.slow);
  }
  traits.attributes = sums.applied_to(base_of(unit, definitions), definitions.tick_rate);
  std::erase_if(traits.skills, [](const SlottedSkill& row) { return row.skill == SkillIndex::none; });
  for (SlottedSkill& row : traits.skills) {
    if (row.level == 0) row.level = unit.level();
  }
}

void outfit(Unit& unit, const Definitions& definitions) {
  const UnitType& type = definitions.unit_types[unit.type];
  for (const Supply& supply : type.supplies) unit.reserves.push_back({supply.start.raw * definitions.tick_rate});
  unit.belongings = unit.build.items;
  for (const StartingItem& start : type.items) {
    if (unit.build.has_items) break;
    const Item& item = definitions.items[start.item];
    unit.belongings.push_back({start.item, start.count, item.magazine, is_free_for(unit, definitions, item)});
  }
  std::ranges::sort(unit.belongings, {}, &Belonging::item);
  unit.hp = std::numeric_limits<std::int32_t>::max();
  update_traits(unit, definitions);
}

void update_traits(Unit& unit, const Definitions& definitions) {
  add_passive(unit, definitions, definitions.unit_types[unit.type].passive);
  for (const Belonging& belonging : unit.belongings) {
    if (belonging.equipped) add_passive(unit, definitions, definitions.items[belonging.item].passive);
  }
  for (Status& status : unit.statuses) {
    if (status.is_passive) status.stacks = passive_count(unit, definitions, status.effect);
  }
  std::erase_if(unit.statuses, [](const Status& status) { return status.stacks == 0; });
  derive_traits(unit, definitions, unit.traits);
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
  const auto found = std::ranges::find(unit.traits.skills, *slot, &SlottedSkill::slot);
  return found == unit.traits.skills.end() ? nullptr : &*found;
}

std::int64_t shield_of(const Unit& unit) {
  std::int64_t sum = 0;
  for (const Status& status : unit.statuses) sum += status.shield;
  return sum;
}

std::int32_t rounds_of(const Unit& unit, const Definitions& definitions, ItemIndex weapon) {
  const Belonging* held = belonging_of(unit, weapon);
  if (held == nullptr) return 0;
  const Item& item = definitions.items[weapon];
  if (item.magazine > 0) return held->loaded;
  if (item.ammo == ItemIndex::none) return std::numeric_limits<std::int32_t>::max();
  const Belonging* loose = belonging_of(unit, item.ammo);
  return loose == nullptr ? 0 : loose->count;
}

bool is_free_for(const Unit& unit, const Definitions& definitions, const Item& item) {
  return item.can_be_worn() && std::ranges::none_of(unit.belongings, [&](const Belonging& worn) {
           return worn.equipped && definitions.items[worn.item].place == item.place;
         });
}

}  // namespace riposte::sim
