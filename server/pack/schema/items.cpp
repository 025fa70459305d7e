#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

constexpr Range quantity = between(1, 1'000'000);

Described item() { return required(reference("item", "items", "The item.")); }

std::uint32_t equip_slot(const Cell& cell) { return cell.linker().equip_slots.ordinal(cell.text); }

Table items() {
  using T = sim::Item;
  const std::vector<Column> columns{
      id().to(&T::id),
      text("name", Type::text, "A name for players to see."),
      required(choice<sim::ItemKind>("kind", "An `instant` one is used as it is picked up, and takes no room."))
          .to(&T::kind),
      whole("stack", "", quantity,
            "The most that a unit carries. Blank: 1 of a weapon, gear or an instant, and otherwise 100.")
          .to(&T::stack),
      text("equip_slot", Type::name, "Where gear is worn. One piece fits each.").to(&T::place, equip_slot),
      reference("moveset", "movesets", "The moveset that it brings while it is in use.")
          .to(&T::moveset, initial_state)
          .shown(),
      whole("layer", "1", between(0, sim::max_layers - 1), "The layer in which that runs. 0 is the base.")
          .to(&T::layer),
      tags("tags", "Tags that it gives while it is in use.").to(&T::tags, tag_set),
      reference("passive", "effects", "An endless effect that it gives meanwhile: its modifiers and triggers.")
          .to(&T::passive),
      reference("effect", "effects", "What using it up does.").to(&T::effect),
      whole("magazine", "0", between(0, 1'000'000),
            "Rounds that a weapon holds. With 0 it fires straight from the inventory.")
          .to(&T::magazine),
      reference("ammo", "items", "What it fires. Blank: it never runs out of spares.").to(&T::ammo),
      condition("A unit picks it up only while this holds.").varies(with::one_unit).to(&T::when),
      model("What clients draw it as, on the ground and while it is a unit's weapon."),
      text("bone", Type::text, "The bone of a unit that holds that model. Blank: the right hand.").shown()};
  return {"items", "Weapons, gear, consumables and ammunition.", 1, columns};
}

Table skills_of(Described owner, std::string_view name, std::string_view about) {
  const std::vector<Column> columns{
      std::move(owner), slot(),
      required(reference("skill", "skills", "The skill in that slot.")).to(&sim::SlottedSkill::skill), skill_level()};
  return {name, about, 2, columns};
}

Table items_of(Described owner, std::string_view name, std::string_view about) {
  using T = sim::StartingItem;
  const std::vector<Column> columns{
      std::move(owner), item().to(&T::item), whole("count", "1", quantity, "How many.").to(&T::count),
      flag("preferred", "Whether it starts in use, ahead of others for the same place. Otherwise the first by id does.")
          .sorts(Order::falling)};
  return {name, about, 2, columns};
}

Table loadouts() {
  using T = sim::Loadout;
  const auto place = [](const Row& row, const Sheets& /*sheets*/) {
    return Place{with::one_unit | with::counts, row.text("mode")};
  };
  const std::vector<Column> columns{
      id().to(&T::id), text("name", Type::text, "A name for players to see."),
      required(reference("unit", "units", "The hero that the player becomes.")).to(&T::unit),
      reference("mode", "modes", "The mode that offers it. Blank: every mode that has `loadouts`.").to(&T::mode),
      condition("A player can choose it, and take it up, only while this holds.").varies(place).to(&T::when)};
  return {"loadouts", "What a player can change to.", 1, columns};
}

Table pickups() {
  using T = sim::PickupSpot;
  const std::vector<Column> columns{
      required(reference("arena", "arenas", "The arena.")),
      item().to(&T::item),
      whole("count", "1", quantity, "How many.").to(&T::count),
      decimal("x", "0", across_world, "Metres.").to(&Vec3::x),
      decimal("y", "0", across_world, "Metres.").to(&Vec3::y),
      decimal("z", "0", across_world, "Metres.").to(&Vec3::z),
      decimal("radius", "0.5", between(0, 100), "Metres within which a body reaches it.").to(&T::radius),
      option<sim::PickupMethod>("taken_by", "`button` needs a state with the act `pick_up`.").to(&T::by),
      decimal("respawn", "0", period, "Seconds until it is back. With 0, never.").to(&T::respawn, ticks),
      node()};
  return with_parts({"pickups", "Items that lie in an arena.", 0, columns}, &T::position);
}

}  // namespace

std::vector<Table> item_tables() {
  const Described loadout = required(reference("loadout", "loadouts", "The loadout."));
  return {items(),
          skills_of(item(), "item_skills", "The skills that an item brings while it is in use."),
          items_of(required(reference("unit", "units", "The unit.")), "unit_items", "What a unit spawns with."),
          pickups(),
          loadouts(),
          items_of(loadout, "loadout_items", "What a loadout spawns with, in place of its unit's items."),
          skills_of(loadout, "loadout_skills", "The skills that a loadout has in place of its unit's.")};
}

}  // namespace riposte::pack::columns
