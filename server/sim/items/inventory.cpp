#include "sim/items/inventory.hpp"

#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

void report(const Turn& turn, const Unit& unit, Handling what, ItemIndex item, std::int32_t count,
            ThingId pickup = {}) {
  turn.emit({.kind = EventKind::item,
             .unit = unit.id,
             .subject = number(item),
             .from = number(what),
             .amount = count,
             .thing = pickup});
}

/// Something that only heals is not used up at full hp.
bool would_be_wasted(const Turn& turn, const Unit& unit, const Item& item) {
  const Effect& effect = turn.definitions.effects[item.effect];
  return effect.action == Action::heal && !effect.lasts() && effect.cleanses == 0 && effect.triggers.empty() &&
         unit.hp == unit.attributes().hp;
}

void use_up(Unit& unit, ItemIndex item, std::int32_t count) {
  const auto held = std::ranges::find(unit.belongings, item, &Belonging::item);
  held->count -= count;
  if (held->count == 0) unit.belongings.erase(held);
}

/// The weapon after the one in hand, or before it, by id and round again. None if there is no other.
ItemIndex other_weapon(const Turn& turn, const Unit& unit, bool after) {
  ItemIndex best = ItemIndex::none;
  const std::uint32_t in_hand = number(unit.traits.weapon);
  const auto steps_to = [&](ItemIndex item) { return after ? number(item) - in_hand : in_hand - number(item); };
  for (const Belonging& belonging : unit.belongings) {
    if (belonging.equipped || turn.definitions.items[belonging.item].kind != ItemKind::weapon) continue;
    if (best == ItemIndex::none || steps_to(belonging.item) < steps_to(best)) best = belonging.item;
  }
  return best;
}

/// The item that an act is about: the one that it names, or else the obvious one.
ItemIndex item_for(const Turn& turn, const Unit& unit, const Act& act) {
  if (act.kind == ActKind::next_weapon || act.kind == ActKind::previous_weapon)
    return other_weapon(turn, unit, act.kind == ActKind::next_weapon);
  if (act.item != ItemIndex::none) return act.item;
  if (act.kind != ActKind::use) return unit.traits.weapon;
  const auto first = std::ranges::find_if(unit.belongings, [&](const Belonging& belonging) {
    return turn.definitions.items[belonging.item].kind == ItemKind::consumable;
  });
  return first == unit.belongings.end() ? ItemIndex::none : first->item;
}

std::int32_t rounds_to_load(const Unit& unit, const Item& weapon, const Belonging& held) {
  const std::int32_t room = weapon.magazine - held.loaded;
  if (weapon.ammo == ItemIndex::none) return room;
  const Belonging* spare = belonging_of(unit, weapon.ammo);
  return spare == nullptr ? 0 : std::min(room, spare->count);
}

void equip(const Turn& turn, Unit& unit, ItemIndex item) {
  for (Belonging& belonging : unit.belongings) {
    const Item& other = turn.definitions.items[belonging.item];
    if (other.can_be_worn() && other.place == turn.definitions.items[item].place)
      belonging.equipped = belonging.item == item;
  }
  report(turn, unit, Handling::equip, item, 1);
}

void run_errand(const Turn& turn, Unit& unit, const Act& act) {
  if (act.kind == ActKind::pick_up) {
    if (const Pickup* pickup = pickup_at_hand(turn, unit, act.item)) turn.footing_of(unit).grabs = pickup->id;
    return;
  }
  const ItemIndex index = item_for(turn, unit, act);
  const Item& item = turn.definitions.items[index];
  Belonging* held = belonging_of(unit, index);
  if (held == nullptr) return;
  if (act.kind == ActKind::reload) {
    const std::int32_t rounds = rounds_to_load(unit, item, *held);
    held->loaded += rounds;
    if (item.ammo != ItemIndex::none) use_up(unit, item.ammo, rounds);
    report(turn, unit, Handling::reload, index, rounds);
  } else if (act.kind == ActKind::unequip) {
    held->equipped = false;
    report(turn, unit, Handling::unequip, index, 1);
  } else if (act.kind == ActKind::use) {
    use_up(unit, index, 1);
    report(turn, unit, Handling::use, index, 1);
    post(turn, delivery_from(turn, unit, unit.id, item.effect));
  } else if (act.kind != ActKind::drop) {
    equip(turn, unit, index);
  } else if (drop(turn, unit, *held)) {
    const ItemIndex next = index == unit.traits.weapon ? other_weapon(turn, unit, true) : ItemIndex::none;
    report(turn, unit, Handling::drop, index, held->count, turn.world.last_thing);
    use_up(unit, index, held->count);
    if (next != ItemIndex::none) equip(turn, unit, next);
  }
  refit(turn, unit);
}

}  // namespace

std::int32_t room_for(const Turn& turn, const Unit& unit, ItemIndex index) {
  const Item& item = turn.definitions.items[index];
  const std::int32_t capacity = turn.type_of(unit).inventory;
  if (item.kind == ItemKind::instant) return capacity == 0 || would_be_wasted(turn, unit, item) ? 0 : 1;
  if (const Belonging* held = belonging_of(unit, index)) return item.stack - held->count;
  return std::ssize(unit.belongings) < capacity ? item.stack : 0;
}

std::int32_t give(const Turn& turn, Unit& unit, const Pickup& offered) {
  const Item& item = turn.definitions.items[offered.item];
  const std::int32_t count = std::min(offered.count, room_for(turn, unit, offered.item));
  if (count <= 0) return 0;
  report(turn, unit, Handling::take, offered.item, count, offered.id);
  if (item.kind == ItemKind::instant) {
    post(turn, delivery_from(turn, unit, unit.id, item.effect));
  } else if (Belonging* held = belonging_of(unit, offered.item)) {
    held->count += count;
  } else {
    unit.belongings.insert(std::ranges::lower_bound(unit.belongings, offered.item, {}, &Belonging::item),
                           {offered.item, count, offered.loaded});
    if (is_free_for(unit, turn.definitions, item)) equip(turn, unit, offered.item);
  }
  refit(turn, unit);
  return count;
}

void spend_rounds(const Turn& turn, Unit& unit, std::int32_t rounds) {
  const Item& weapon = turn.definitions.items[unit.traits.weapon];
  if (Belonging* held = belonging_of(unit, unit.traits.weapon); held != nullptr && weapon.magazine > 0) {
    held->loaded -= rounds;
  } else if (weapon.ammo != ItemIndex::none) {
    use_up(unit, weapon.ammo, rounds);
  }
  update_traits(unit, turn.definitions);
}

Reason refusal_of(const Turn& turn, const Unit& unit, const Act& act) {
  if (act.kind == ActKind::release) return Reason::none;
  if (act.kind == ActKind::pick_up) {
    const Pickup* pickup = pickup_at_hand(turn, unit, act.item);
    if (pickup == nullptr) return Reason::no_item;
    return room_for(turn, unit, pickup->item) > 0 ? Reason::none : Reason::full;
  }
  const Belonging* held = belonging_of(unit, item_for(turn, unit, act));
  if (held == nullptr) return Reason::no_item;
  const Item& item = turn.definitions.items[held->item];
  switch (act.kind) {
    case ActKind::reload:
      if (held->loaded == item.magazine) return Reason::full;
      return rounds_to_load(unit, item, *held) > 0 ? Reason::none : Reason::ammo;
    case ActKind::equip: return held->equipped ? Reason::full : Reason::none;
    case ActKind::unequip: return held->equipped ? Reason::none : Reason::no_item;
    case ActKind::use: return would_be_wasted(turn, unit, item) ? Reason::full : Reason::none;
    default: return Reason::none;
  }
}

void run_errands(const Turn& turn) {
  for (const Errand& errand : turn.scratch.errands) {
    Unit& unit = turn.world.units[errand.place];
    if (unit.alive() && refusal_of(turn, unit, *errand.act) == Reason::none) run_errand(turn, unit, *errand.act);
  }
}

}  // namespace riposte::sim
