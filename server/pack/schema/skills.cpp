#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Column skill() { return required(reference("skill", "skills", "The skill.")); }

Table skills() {
  return {
      "skills",
      "What an attack or an ability does, apart from how it moves.",
      1,
      {id(),
       decimal("cooldown", "0", period, "Seconds from one beginning to the next, or for a charge to come back."),
       decimal("phy_damage", "0", signed_points, "Added to physical damage."),
       decimal("magic_damage", "0", points, "Added to magic damage. With 0 there is none."),
       decimal("atk_scale", "1", factor, "What the attacker's attack is multiplied by."),
       whole("hit_max", "", between(1, sim::most_points), "The most victims of one strike or area. Blank: no limit."),
       decimal("range", "", distance,
               "Metres from its axis to an enemy's body within which the AI uses it. Blank: from its reach."),
       whole("charges", "1", between(1, 100), "Uses that it holds. They come back one at a time."),
       text("cooldown_group", Type::name, "Using it keeps every skill of this group from beginning."),
       decimal("group_cooldown", "", period, "For this many seconds. Blank: its `cooldown`."),
       option("paid_at", {"begin", "release"}, "When the cost of a use is paid and its cooldown starts."),
       option("standing", {"any", "ground", "air"}, "Only on the ground, or only in the air."),
       tags("requires", "Only while the unit has all these tags."),
       tags("forbids", "Only while it has none of these."),
       flag("ignores_silence", "Whether a silenced unit can use it."),
       reference("weapon", "items", "Only with this weapon in hand."),
       whole("ammo", "0", points, "Rounds that each release takes from the weapon in hand."),
       option("targeting", {"forward", "self", "aim", "ground", "selected", "nearest"}, "Where it is directed."),
       option("targets", {"enemies", "allies", "all"}, "Whom it can have as its target."),
       decimal("target_range", "30", distance, "Metres within which its target, or its point on the ground, lies."),
       flag("needs_target", "Whether it is refused when there is no target."),
       decimal("charge_time", "0", between(0, 3600), "Seconds in `charging` states that make a full charge."),
       decimal("charge_power", "2", factor, "What a full charge multiplies its power by."),
       option("lag_compensation", {"hitscan", "on", "off"},
              "Which of its hits are tested against where its player saw the victims.")}};
}

Table skill_levels() {
  return {"skill_levels",
          "A skill's numbers from a level on. A blank keeps that of the level below.",
          2,
          {skill(), required(whole("level", "", between(1, sim::max_level), "The level.")),
           decimal("cooldown", "", period, "As in `skills`."), decimal("phy_damage", "", signed_points, "Likewise."),
           decimal("magic_damage", "", points, "Likewise."), decimal("atk_scale", "", factor, "Likewise."),
           decimal("power", "", factor, "What its damage and its effects' amounts are multiplied by: at first, 1."),
           decimal("cost_scale", "", factor, "What its costs are multiplied by: at first, 1.")}};
}

Table skill_costs() {
  return {"skill_costs",
          "What a skill costs.",
          0,
          {skill(), required(reference("resource", "resources", "The resource.")),
           required(decimal("amount", "", between(0, 1'000'000), "How much.")),
           option("per", {"use", "release"}, "Once for a use, or on each release.")}};
}

Table skill_links() {
  return {"skill_links",
          "Skills that are released together.",
          2,
          {skill(), required(reference("linked", "skills", "Released with it, if it could be begun then."))}};
}

Table skill_effects() {
  return {"skill_effects",
          "The effects that a skill applies.",
          0,
          {skill(), required(choice("occasion", {"begin", "release", "hit", "crit", "kill"}, "When.")),
           required(reference("effect", "effects", "The effect.")),
           option("recipient", {"target", "self"}, "The skill's target or victim, or its user."),
           percentage("chance", "100", "The percentage of times that it does.")}};
}

Table shots() {
  constexpr Range offset = between(-100, 100);
  return {"shots",
          "The projectiles that each release of a skill lets loose.",
          0,
          {skill(), required(reference("projectile", "projectiles", "The projectile.")),
           option("origin", {"unit", "point"}, "Whether it starts at its user, or at the point aimed at."),
           decimal("x", "0", offset, "Metres to the right of there, as it is aimed."),
           decimal("y", "", offset, "Metres above. Blank: at a unit's chest, or at the point itself."),
           decimal("z", "0", offset, "Metres ahead."), whole("count", "1", between(1, 100), "How many."),
           decimal("fan", "0", between(0, 360), "Degrees from the first to the last. 360 is a ring."),
           decimal("spread", "0", between(0, 180), "Degrees across the cone in which each strays at random."),
           decimal("stagger", "0", moment, "Seconds from the launch of one to that of the next.")}};
}

Table projectiles() {
  Table table{
      "projectiles",
      "Missiles, hitscans and areas. A contact does the damage of the skill that shot it.",
      1,
      {id(),
       option("kind", {"missile", "hitscan", "area", "aura"},
              "It flies; it arrives at once; it stays; it follows a unit."),
       decimal("radius", "0.05", between(0, 100), "Metres. Walls stop only its centre."),
       decimal("delay", "0", moment, "Seconds for which it waits, harmless, before it sets off."),
       decimal("lifetime", "", positive_to(3600),
               "Seconds from then. Blank: 5 for a missile, and one tick for an area."),
       decimal("range", "100", distance, "Metres that a hitscan reaches."),
       decimal("speed", "20", speed, "Metres a second."),
       decimal("acceleration", "0", between(-10'000, 10'000), "Metres a second, each second, along its heading."),
       decimal("max_speed", "1000", speed, "What that brings it up to."),
       decimal("gravity", "0", between(0, 10), "The share of the pack's `gravity` that pulls it."),
       decimal("turn", "0", turn_rate, "Degrees a second that it turns toward its target."),
       decimal("homing_delay", "0", moment, "Seconds before it starts to."),
       decimal("seek_range", "15", distance, "Metres within which it finds a target to home on or chain to."),
       decimal("return_after", "0", moment, "Seconds after which it flies back to its owner. With 0, never."),
       whole("pierce", "0", between(0, sim::max_projectile_victims), "Units that it passes through."),
       whole("bounces", "0", between(0, 100), "Times that it bounces off walls and the floor."),
       decimal("bounciness", "1", normalized, "The share of its speed that a bounce leaves."),
       whole("chains", "0", between(0, 100), "Times that it goes on from a victim to the nearest other."),
       decimal("stick", "0", between(0, 3600), "Seconds that it stays in what stops it."),
       reference("splash", "projectiles", "What it leaves where it ends."),
       whole("clash", "0", between(0, 1000),
             "Of two that meet, the lower ends, and equals both do. With 0 it meets none."),
       flag("reflectable", "Whether a parry sends it back."),
       flag("pulls", "Whether it carries its victims along."),
       decimal("falloff_start", "0", distance,
               "Metres flown, or from an area's centre, at which its damage starts to drop."),
       decimal("falloff_end", "", distance,
               "Where it has dropped to `falloff`. Blank: at a hitscan's range, or an area's edge."),
       decimal("falloff", "1", normalized, "The share of its damage that is left there."),
       decimal("interval", "0", moment, "Seconds after which it may touch a unit again. With 0, never."),
       option("affects", {"enemies", "allies", "all"}, "Whom it touches."),
       flag("harmless", "Whether it only applies its effect: there is no hit, and no guard against it."),
       reference("applies", "effects", "The effect on each unit that it hits or harmlessly touches.")}};
  for (const Column& column : blow_columns()) table.columns.push_back(column);
  return table;
}

}  // namespace

std::vector<Table> skill_tables() {
  return {skills(), skill_levels(), skill_costs(), skill_links(), skill_effects(), shots(), projectiles()};
}

}  // namespace riposte::pack::columns
