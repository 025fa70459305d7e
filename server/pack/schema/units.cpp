#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Table settings() {
  std::vector<std::string_view> keys;
  for (const Column& key : setting_keys().columns) keys.push_back(key.name);
  return {"settings",
          "Values that hold for the whole pack.",
          1,
          {required(choice("key", keys, "The setting.")), required(text("value", Type::text, "Its value."))}};
}

Table attributes() {
  return {
      "attributes",
      "The numbers of a kind of unit.",
      1,
      {id(),
       required(whole("hp", "", between(1, sim::most_points), "Health when spawned.")),
       decimal("phy_atk", "0", points, "Physical attack."),
       decimal("phy_def", "0", signed_points, "Physical defence."),
       decimal("magic_atk", "0", points, "Magic attack."),
       decimal("magic_def", "0", signed_points, "Magic defence."),
       percentage("crit_rate", "0", "The percentage of hits that are critical."),
       decimal("crit_multiplier", "1.5", factor, "What a critical hit's damage is multiplied by."),
       decimal("skill_speed", "1", positive_to(1000), "How fast states with a slot run."),
       decimal("move_speed", "5", speed, "Metres a second."),
       decimal("attack_speed", "1", positive_to(1000), "A second speed, for states that name it."),
       decimal("cast_speed", "1", positive_to(1000), "A third."),
       decimal("acceleration", "", between(0, 10'000),
               "Metres a second, each second. Blank: it starts and stops at once."),
       decimal("air_acceleration", "", between(0, 10'000),
               "The same in the air, where 0 gives no control. Blank: as on the ground."),
       whole("air_jumps", "0", between(0, 100), "Jumps that it can make before it lands again."),
       whole("poise", "0", points, "Poise damage that it takes before it reacts to a hit."),
       decimal("poise_recovery", "3", positive_to(3600), "Seconds without a hit after which its poise is whole again."),
       whole("guard_points", "0", points, "Guard damage that breaks its guard. With 0, nothing does."),
       decimal("guard_recovery", "3", positive_to(3600),
               "Seconds without guard damage after which its guard is whole again."),
       decimal("mass", "1", positive_to(1'000'000), "Of two units that push each other, the lighter gives way more.")}};
}

Table units() {
  return {"units",
          "What can be spawned.",
          1,
          {id(), text("name", Type::text, "A name for players to see."),
           required(reference("attributes", "attributes", "Its numbers.")), moveset(),
           decimal("radius", "0.4", positive_to(50), "Of its capsule, in metres."),
           decimal("height", "1.8", positive_to(100), "Of its capsule overall: at least twice the radius."),
           option("kind", {"hero", "minion", "elite", "boss"}, "For clients. A boss also ignores `max_attackers`."),
           reference("ai", "ai", "What drives it in a wave, or as a practice opponent.", {"simple"}, "simple"),
           decimal("step_height", "0.35", between(0, 100), "The highest step that it walks up, in metres."),
           decimal("mantle_height", "2", between(0, 100), "The highest ledge that it can mantle onto, above its feet."),
           reference("layer_1", "movesets", "A moveset that runs beside its own."),
           reference("layer_2", "movesets", "Another."), tags("tags", "Tags that it always has."),
           reference("passive", "effects", "An endless effect that it always has."),
           whole("inventory", "8", between(0, sim::max_inventory),
                 "The most different items that it carries. With 0 it picks up nothing.")}};
}

Table unit_skills() {
  return {"unit_skills",
          "Units share a moveset, and fill its slots with their own skills.",
          2,
          {required(reference("unit", "units", "The unit.")), slot(),
           required(reference("skill", "skills", "The skill in that slot.")), skill_level()}};
}

Table growth() {
  return {"growth",
          "What a unit's level adds to its attributes.",
          2,
          {required(reference("attributes", "attributes", "The row that grows.")), attribute(),
           required(decimal("per_level", "", signed_points, "What each level above the first adds."))}};
}

Table resources() {
  return {"resources",
          "What skills are paid with: mana, stamina.",
          1,
          {id(), decimal("max", "100", points, "The most that a unit can have."),
           percentage("start", "100", "The percentage of that which it spawns with."),
           decimal("regen", "0", signed_points, "What it gains in a second."),
           decimal("regen_delay", "0", between(0, 3600), "Seconds after a loss for which it gains none.")}};
}

Table unit_resources() {
  return {
      "unit_resources",
      "The resources that a unit has.",
      2,
      {required(reference("unit", "units", "The unit.")), required(reference("resource", "resources", "The resource.")),
       decimal("max", "", points, "Blank: the resource's."),
       decimal("regen", "", signed_points, "Blank: the resource's.")}};
}

}  // namespace

std::vector<Table> unit_tables() {
  return {settings(), attributes(), growth(), units(), unit_skills(), resources(), unit_resources()};
}

}  // namespace riposte::pack::columns
