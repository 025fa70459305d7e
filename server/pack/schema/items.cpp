#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

constexpr Range quantity = between(1, 1'000'000);

Column item() { return required(reference("item", "items", "The item.")); }

Table items() {
  return {"items",
          "Weapons, gear, consumables and ammunition.",
          1,
          {id(), text("name", Type::text, "A name for players to see."),
           required(choice("kind", {"weapon", "gear", "consumable", "ammo", "instant"},
                           "An `instant` one is used as it is picked up, and takes no room.")),
           whole("stack", "", quantity,
                 "The most that a unit carries. Blank: 1 of a weapon, gear or an instant, and otherwise 100."),
           text("equip_slot", Type::name, "Where gear is worn. One piece fits each."),
           reference("moveset", "movesets", "The moveset that it brings while it is in use."),
           whole("layer", "1", between(0, sim::max_layers - 1), "The layer in which that runs. 0 is the base."),
           tags("tags", "Tags that it gives while it is in use."),
           reference("passive", "effects", "An endless effect that it gives meanwhile: its modifiers and triggers."),
           reference("effect", "effects", "What using it up does."),
           whole("magazine", "0", between(0, 1'000'000),
                 "Rounds that a weapon holds. With 0 it fires straight from the inventory."),
           reference("ammo", "items", "What it fires. Blank: it never runs out of spares.")}};
}

Table item_skills() {
  return {"item_skills",
          "The skills that an item brings while it is in use.",
          2,
          {item(), slot(), required(reference("skill", "skills", "The skill in that slot.")), skill_level()}};
}

Table unit_items() {
  return {"unit_items",
          "What a unit spawns with.",
          2,
          {required(reference("unit", "units", "The unit.")), item(), whole("count", "1", quantity, "How many."),
           flag("preferred",
                "Whether it starts in use, ahead of others for the same place. Otherwise the first by id does.")}};
}

Table pickups() {
  return {"pickups",
          "Items that lie in an arena.",
          0,
          {required(reference("arena", "arenas", "The arena.")), item(), whole("count", "1", quantity, "How many."),
           decimal("x", "0", across_world, "Metres."), decimal("y", "0", across_world, "Metres."),
           decimal("z", "0", across_world, "Metres."),
           decimal("radius", "0.5", between(0, 100), "Metres within which a body reaches it."),
           option("taken_by", {"touch", "button"}, "`button` needs a state with the act `pick_up`."),
           decimal("respawn", "0", period, "Seconds until it is back. With 0, never.")}};
}

}  // namespace

std::vector<Table> item_tables() { return {items(), item_skills(), unit_items(), pickups()}; }

}  // namespace riposte::pack::columns
