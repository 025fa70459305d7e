#include "sim/items/inventory.hpp"

#include "sim/effects/effects.hpp"
#include "sim/items/pickups.hpp"

namespace riposte::sim {
namespace {

void report(const TickContext& ctx, const Unit& unit, ItemAction what, ItemIndex item, std::int32_t count,
            EntityId pickup = {}) {
  ctx.emit({.kind = EventKind::item,
            .unit = unit.id,
            .subject = number(item),
            .from = number(what),
            .amount = count,
            .thing = pickup});
}

/// Something that only heals is not used up at full hp.
bool would_be_wasted(const TickContext& ctx, const Unit& unit, const Item& item) {
  const Effect& effect = ctx.definitions.effects[item.effect];
  return effect.action == Action::heal && !effect.lasts() && effect.cleanses.empty() && effect.triggers.empty() &&
         unit.hp == unit.attributes().hp;
}

/// The weapon after the one in hand, or before it, by id and round again. None if there is no other.
ItemIndex other_weapon(const TickContext& ctx, const Unit& unit, bool after) {
  ItemIndex best = ItemIndex::none;
  const std::uint32_t in_hand = number(unit.derived.weapon);
  const auto steps_to = [&](ItemIndex item) { return after ? number(item) - in_hand : in_hand - number(item); };
  for (const ItemStack& stack : unit.inventory) {
    if (stack.equipped || ctx.definitions.items[stack.item].kind != ItemKind::weapon) continue;
    if (best == ItemIndex::none || steps_to(stack.item) < steps_to(best)) best = stack.item;
  }
  return best;
}

/// The item that an act is about: the one that it names, or else the obvious one.
ItemIndex item_for(const TickContext& ctx, const Unit& unit, const Act& act) {
  if (act.kind == ActKind::next_weapon || act.kind == ActKind::previous_weapon)
    return other_weapon(ctx, unit, act.kind == ActKind::next_weapon);
  if (act.item != ItemIndex::none) return act.item;
  if (act.kind != ActKind::use) return unit.derived.weapon;
  const auto first = std::ranges::find_if(unit.inventory, [&](const ItemStack& stack) {
    return ctx.definitions.items[stack.item].kind == ItemKind::consumable;
  });
  return first == unit.inventory.end() ? ItemIndex::none : first->item;
}

std::int32_t rounds_to_load(const Unit& unit, const Item& weapon, const ItemStack& held) {
  const std::int32_t room = weapon.magazine - held.loaded;
  if (weapon.ammo == ItemIndex::none) return room;
  const ItemStack* spare = find_stack(unit, weapon.ammo);
  return spare == nullptr ? 0 : std::min(room, spare->count);
}

void equip(const TickContext& ctx, Unit& unit, ItemIndex item) {
  for (ItemStack& stack : unit.inventory) {
    const Item& other = ctx.definitions.items[stack.item];
    if (other.can_be_worn() && other.place == ctx.definitions.items[item].place) stack.equipped = stack.item == item;
  }
  report(ctx, unit, ItemAction::equip, item, 1);
}

void run_item_action(const TickContext& ctx, Unit& unit, const Act& act) {
  if (act.kind == ActKind::pick_up) {
    if (const Pickup* pickup = pickup_at_hand(ctx, unit, act.item)) ctx.scratch_of(unit).grabs = pickup->id;
    return;
  }
  const ItemIndex index = item_for(ctx, unit, act);
  const Item& item = ctx.definitions.items[index];
  ItemStack* held = find_stack(unit, index);
  if (held == nullptr) return;
  if (act.kind == ActKind::reload) {
    const std::int32_t rounds = rounds_to_load(unit, item, *held);
    held->loaded += rounds;
    if (item.ammo != ItemIndex::none) use_up(unit, item.ammo, rounds);
    report(ctx, unit, ItemAction::reload, index, rounds);
  } else if (act.kind == ActKind::unequip) {
    held->equipped = false;
    report(ctx, unit, ItemAction::unequip, index, 1);
  } else if (act.kind == ActKind::use) {
    use_up(unit, index, 1);
    report(ctx, unit, ItemAction::use, index, 1);
    post(ctx, effect_from(ctx, unit, unit.id, item.effect));
  } else if (act.kind != ActKind::drop) {
    equip(ctx, unit, index);
  } else if (const Pickup* pickup = drop(ctx, *held, ground_at(ctx, unit), ctx.definitions.drop_time)) {
    return lose(ctx, unit, index, held->count, pickup->id);
  }
  refresh_stats(ctx, unit);
}

}  // namespace

std::int32_t room_for(const TickContext& ctx, const Unit& unit, ItemIndex index) {
  const Item& item = ctx.definitions.items[index];
  const std::int32_t capacity = ctx.type_of(unit).inventory;
  if (item.kind == ItemKind::instant) return capacity == 0 || would_be_wasted(ctx, unit, item) ? 0 : 1;
  if (const ItemStack* held = find_stack(unit, index)) return item.stack - held->count;
  return std::ssize(unit.inventory) < capacity ? item.stack : 0;
}

std::int32_t give(const TickContext& ctx, Unit& unit, const Pickup& offered) {
  const Item& item = ctx.definitions.items[offered.item];
  const std::int32_t count = std::min(offered.count, room_for(ctx, unit, offered.item));
  if (count <= 0) return 0;
  report(ctx, unit, ItemAction::take, offered.item, count, offered.id);
  if (item.kind == ItemKind::instant) {
    post(ctx, effect_from(ctx, unit, unit.id, item.effect));
  } else if (ItemStack* held = find_stack(unit, offered.item)) {
    held->count += count;
  } else {
    unit.inventory.insert(std::ranges::lower_bound(unit.inventory, offered.item, {}, &ItemStack::item),
                          {offered.item, count, offered.loaded});
    if (is_free_for(unit, ctx.definitions, item)) equip(ctx, unit, offered.item);
  }
  refresh_stats(ctx, unit);
  return count;
}

bool may_pick_up(const TickContext& ctx, const Unit& unit, ItemIndex item) {
  return room_for(ctx, unit, item) > 0 && condition_holds(ctx, ctx.definitions.items[item].when, situation_of(unit));
}

void use_up(Unit& unit, ItemIndex item, std::int32_t count) {
  const auto held = std::ranges::find(unit.inventory, item, &ItemStack::item);
  held->count -= count;
  if (held->count == 0) unit.inventory.erase(held);
}

void lose(const TickContext& ctx, Unit& unit, ItemIndex item, std::int32_t count, EntityId pickup) {
  const ItemIndex next = item == unit.derived.weapon ? other_weapon(ctx, unit, true) : ItemIndex::none;
  report(ctx, unit, pickup == EntityId::none ? ItemAction::lose : ItemAction::drop, item, count, pickup);
  use_up(unit, item, count);
  if (next != ItemIndex::none) equip(ctx, unit, next);
  refresh_stats(ctx, unit);
}

void spend_rounds(const TickContext& ctx, Unit& unit, std::int32_t rounds) {
  const Item& weapon = ctx.definitions.items[unit.derived.weapon];
  if (ItemStack* held = find_stack(unit, unit.derived.weapon); held != nullptr && weapon.magazine > 0) {
    held->loaded -= rounds;
  } else if (weapon.ammo != ItemIndex::none) {
    use_up(unit, weapon.ammo, rounds);
  }
  update_derived_stats(unit, ctx.definitions);
}

Reason refusal_of(const TickContext& ctx, const Unit& unit, const Act& act) {
  if (act.kind == ActKind::release) return Reason::none;
  if (act.kind == ActKind::pick_up) {
    const Pickup* pickup = pickup_at_hand(ctx, unit, act.item);
    if (pickup == nullptr) return Reason::no_item;
    if (room_for(ctx, unit, pickup->item) == 0) return Reason::full;
    return may_pick_up(ctx, unit, pickup->item) ? Reason::none : Reason::condition;
  }
  const ItemStack* held = find_stack(unit, item_for(ctx, unit, act));
  if (held == nullptr) return Reason::no_item;
  const Item& item = ctx.definitions.items[held->item];
  switch (act.kind) {
    case ActKind::reload:
      if (held->loaded == item.magazine) return Reason::full;
      return rounds_to_load(unit, item, *held) > 0 ? Reason::none : Reason::ammo;
    case ActKind::equip: return held->equipped ? Reason::full : Reason::none;
    case ActKind::unequip: return held->equipped ? Reason::none : Reason::no_item;
    case ActKind::use: return would_be_wasted(ctx, unit, item) ? Reason::full : Reason::none;
    default: return Reason::none;
  }
}

void run_item_actions(const TickContext& ctx) {
  for (const PendingItemAction& action : ctx.scratch.item_actions) {
    Unit& unit = ctx.world.units[action.place];
    if (unit.alive() && refusal_of(ctx, unit, *action.act) == Reason::none) run_item_action(ctx, unit, *action.act);
  }
}

}  // namespace riposte::sim
