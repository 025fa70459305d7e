#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Column effect() { return required(reference("effect", "effects", "The effect.")); }

Table effects() {
  constexpr Range share = between(-1000, 1000);
  return {"effects",
          "What can be done to a unit: at once, for a time, or in pulses.",
          1,
          {id(),
           option("action",
                  {"none", "level", "give", "resource", "shield", "heal", "blink", "push", "lift", "summon", "cast",
                   "damage"},
                  "What it does when it is applied, or on each pulse if it has a `period`."),
           decimal("amount", "0", signed_points, "How much: see [Effects](../designers/effects.md#actions)."),
           decimal("phy_scale", "0", share, "The share of its source's `phy_atk` that is added to that."),
           decimal("magic_scale", "0", share, "Likewise, of `magic_atk`."),
           decimal("hp_scale", "0", share, "Likewise, of its target's greatest hp."),
           decimal("damage_share", "0", share, "Likewise, of the damage that set it off."),
           option("defence", {"none", "physical", "magic"}, "The target's defence that is taken off."),
           decimal("time", "0", period,
                   "Seconds that a push takes, or that a summons stays. With 0, one tick, or for good."),
           reference("resource", "resources", "For `resource`."),
           reference("unit", "units", "For `summon`."),
           whole("max_summons", "8", between(1, 100), "The most of that unit that one master keeps. The oldest go."),
           reference("skill", "skills", "For `cast`."),
           reference("item", "items", "For `give`."),
           percentage("chance", "100", "The percentage of times that it is applied at all."),
           tags("requires", "Only to a unit that has all these tags."),
           tags("forbids", "Only to one that has none of these."),
           tags("tags", "What kind of effect it is. Its bearer has them for as long as it lasts."),
           tags("immune", "Its bearer is immune to effects that have any of these."),
           tags("cleanses", "It ends its target's effects that have any of these."),
           percentage("slow", "0", "The percentage that it takes off `move_speed`. Only the strongest counts."),
           decimal("duration", "0", period, "Seconds that it lasts. With 0 it is instant."),
           flag("endless", "Whether it lasts until it is cleansed, or its bearer dies."),
           decimal("period", "", {Decimal{100}, Decimal::whole(3600)},
                   "Seconds from one pulse to the next. Blank: it has none."),
           whole("max_stacks", "1", between(1, 100), "Each stack counts its pulses and modifiers once more."),
           option("stack_by", {"target", "source"}, "Whether a bearer has one, or one from each source."),
           option("refresh", {"keep", "reset"}, "What applying it again does to the time until its next pulse.")}};
}

Table modifiers() {
  return {"modifiers",
          "What a lasting effect does to its bearer's attributes.",
          0,
          {effect(), attribute(), option("operation", {"add", "multiply", "override"}, "How."),
           required(decimal("value", "", signed_points, "By how much, or to what."))}};
}

Table effect_skills() {
  return {
      "effect_skills",
      "The skills that a lasting effect grants, substitutes or disables.",
      2,
      {effect(), slot(), reference("skill", "skills", "The skill in that slot. Blank: none can be."), skill_level()}};
}

Table effect_triggers() {
  return {"effect_triggers",
          "The further effects that an effect sets off.",
          0,
          {effect(),
           required(choice("occasion", {"hit", "crit", "kill", "guard", "struck", "death", "apply", "end"},
                           "What its bearer does or suffers; or its own application, or end.")),
           required(reference("applies", "effects", "The further effect.")),
           required(choice("recipient", {"other", "bearer"},
                           "`other` is the victim, the attacker, or this effect's source.")),
           percentage("chance", "100", "The percentage of times that it does.")}};
}

}  // namespace

std::vector<Table> effect_tables() { return {effects(), modifiers(), effect_skills(), effect_triggers()}; }

}  // namespace riposte::pack::columns
