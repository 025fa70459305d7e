#include <fmt/core.h>

#include "pack/check/checks.hpp"
#include "pack/check/known_names.hpp"
#include "pack/check/row_check.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

// Most of these catch a cell that could never do anything, which a designer would otherwise find out in play.

namespace riposte::pack {
namespace {

auto is_of_kind(std::string_view kind) {
  return [kind](const Row& item) { return item.text("kind") == kind; };
}

void check_passive(const RowCheck& row) {
  row.refer(
      "passive",
      [](const Row& effect) {
        return effect.flag("endless") && (effect.text("action") == "none" || effect.has("period"));
      },
      "must be an endless effect, with no action unless it has a period");
  const auto needs_no_applying = [&](const Row& effect) {
    return std::ranges::none_of(
        row.sheets()["effect_triggers"].starting_with(effect.text("id")),
        [](const Row& trigger) { return trigger.text("occasion") == "apply" || trigger.text("occasion") == "end"; });
  };
  row.refer("passive", needs_no_applying, "has a trigger on apply or end, which a passive never sets off");
}

void check_lasting(const RowCheck& row) {
  row.refer("effect", lasts, "is instant: give it a duration, or make it endless");
}

void check_effect(const RowCheck& row) {
  row.just_if("action", "resource", "resource");
  row.just_if("action", "summon", "unit");
  if (!row.is("action", "cooldown")) row.just_if("action", "cast", "skill");
  row.just_if("action", "variable", "variable");
  row.just_if("action", "attach", "attachment");
  row.refuse_if(row.is("action", "slow_match") && !row.sets("time"), "action", "needs the column time");
  row.refuse_if(row.is("action", "slow_match") && !row->varies("amount") && row.sets("amount") &&
                    (row->decimal("amount") < sim::slowest_time || row->decimal("amount") >= Decimal::whole(1)),
                "amount", "is not a share of the usual speed, from 0.01 to under 1");
  row.only_if(row.is("action", "slow_match"), {"spares_target"}, "the action is slow_match");
  row.refuse_if(row.sets("defence") && row.sets("damage_type"), "defence", "has no use beside a damage_type");
  row.just_if("action", "give", "item");
  const bool takes_amount = !row.is("action", "none") && !row.is("action", "cast") && !row.is("action", "attach") &&
                            !row.is("action", "detach");
  const auto terms = {"amount", "phy_scale", "magic_scale", "hp_scale", "damage_share"};
  row.refuse_if(takes_amount && std::ranges::none_of(terms, [&](const char* term) { return row.sets(term); }), "action",
                "needs an amount");
  for (const char* term : terms) row.only_if(takes_amount, {term}, "there is an action that takes an amount");
  row.only_if(row.is("action", "push") || row.is("action", "summon") || row.is("action", "slow_match"), {"time"},
              "the action is push, summon or slow_match: duration is how long an effect lasts");
  row.only_if(row.is("action", "damage"), {"defence", "damage_type"}, "the action is damage");
  row.only_if(lasts(*row), {"period", "slow", "immune", "max_stacks", "stack_by", "refresh"},
              "the effect has a duration, or is endless");
  row.refuse_if(row.sets("duration") && row.sets("endless"), "endless", "contradicts its duration");
  row.refuse_if(row.is("action", "shield") && (!lasts(*row) || row.sets("period")), "action",
                "needs a duration or to be endless, and no period");
  row.refuse_if(row.sets("period") && row.sets("duration") && !row->varies("duration") &&
                    row->decimal("period") > row->decimal("duration"),
                "period", "is longer than the duration, so it would never pulse");
}

void check_modifier(const RowCheck& row) {
  check_lasting(row);
  const Decimal value = row->decimal("value");
  row.refuse_if(row.is("operation", "multiply") && (value.raw < 0 || value > Decimal::whole(1000)), "value",
                "is not in the range 0 to 1000, as a multiplier must be");
}

void check_trigger(const RowCheck& row) {
  if (!row.is("occasion", "apply")) check_lasting(row);
  const bool is_for_the_dead = row.is("recipient", "bearer")
                                   ? row.is("occasion", "death")
                                   : row.is("occasion", "kill") || row.is("occasion", "assist");
  row.refer(
      "applies", [&](const Row& effect) { return !is_for_the_dead || works_on_the_dead(effect); },
      "would go to a dead unit, on which only an instant cast or variable works");
}

void check_skill(const RowCheck& row) {
  row.refer("weapon", is_of_kind("weapon"), "is not a weapon");
  row.only_if(row.sets("cooldown_group"), {"group_cooldown"}, "there is a cooldown_group");
  row.only_if(row.sets("charge_time"), {"charge_power"}, "there is a charge_time");
}

void check_link(const RowCheck& row) {
  row.refuse_if(row.is("linked", row->text("skill")), "linked", "is the skill itself");
}

void check_projectile(const RowCheck& row) {
  const bool is_missile = row.is("kind", "missile");
  const bool is_hitscan = row.is("kind", "hitscan");
  row.only_if(is_missile,
              {"speed", "acceleration", "max_speed", "gravity", "turn", "homing_delay", "return_after", "bounciness"},
              "its kind is missile");
  row.only_if(is_hitscan, {"range"}, "its kind is hitscan");
  row.only_if(!is_missile && !is_hitscan, {"shape"}, "its kind is area or aura");
  row.only_if(row.sets("shape"), {"length", "height"}, "its shape is cone or box");
  row.only_if(row.is("shape", "cone"), {"arc"}, "its shape is cone");
  row.only_if(row.is("shape", "box"), {"width"}, "its shape is box");
  row.only_if(!row.sets("shape"), {"radius"}, "its shape is sphere: a cone or a box has a length");
  row.only_if(!row.sets("shape"), {"clash"}, "its shape is sphere");
  row.only_if(is_missile || is_hitscan, {"only_target"}, "its kind is missile or hitscan");
  row.only_if(!row.sets("only_target"), {"chains", "pierce"}, "it can touch more than its target");
  row.only_if(!is_hitscan, {"lifetime", "interval", "pulls"}, "it lasts, as a hitscan does not");
  row.only_if(is_missile || is_hitscan, {"pierce", "bounces", "chains", "stick", "reflectable"},
              "its kind is missile or hitscan");
  row.refuse_if(is_missile && row.sets("falloff") && !row.sets("falloff_end"), "falloff", "needs a falloff_end");
  row.refuse_if(row.is("affects", "allies") && !row.sets("harmless") && row.sets("applies"), "affects",
                "makes it hit its own side for damage; to help them, set harmless");
  row.refer(
      "splash", [](const Row& splash) { return splash.text("kind") != "aura"; },
      "is an aura, which needs a unit to follow");

  const Sheet& all = row.sheets()["projectiles"];
  std::size_t hops = 0;
  for (std::span<const Row> at(&*row, 1); !at.empty() && at.front().has("splash") && hops <= max_splash_depth; ++hops)
    at = all.starting_with(at.front().text("splash"));
  row.refuse_if(hops > max_splash_depth, "splash",
                fmt::format("leads round in a circle, or through more than {} others", max_splash_depth));
}

void check_item(const RowCheck& row) {
  check_passive(row);
  row.just_if("kind", "gear", "equip_slot");
  const bool is_used_up = row.is("kind", "consumable") || row.is("kind", "instant");
  row.refuse_if(is_used_up && !row.sets("effect"), "kind", "needs the column effect");
  row.only_if(is_used_up, {"effect"}, "its kind is consumable or instant");
  row.only_if(can_be_worn(*row), {"moveset", "tags", "passive"}, "its kind is weapon or gear");
  row.only_if(row.is("kind", "weapon"), {"magazine", "ammo"}, "its kind is weapon");
  row.refuse_if(row.sets("stack") && row->whole("stack") != stack_of(*row), "stack", "must be 1 for this kind of item");
  row.refer("ammo", is_of_kind("ammo"), "is not of the kind ammo");
}

void check_item_skill(const RowCheck& row) { row.refer("item", can_be_worn, "is neither a weapon nor gear"); }

void check_count_fits(const RowCheck& row) {
  row.refer(
      "item", [&](const Row& item) { return row->whole("count") <= stack_of(item); },
      "has a stack that is less than this count");
}

void check_unit_item(const RowCheck& row) {
  check_count_fits(row);
  row.refer(
      "item", [](const Row& item) { return item.text("kind") != "instant"; }, "is instant, so it cannot be carried");
}

void check_unit(const RowCheck& row) {
  check_passive(row);
  const auto items = std::ssize(row.sheets()["unit_items"].starting_with(row->text("id")));
  row.refuse_if(items > row->whole("inventory"), "inventory",
                fmt::format("is less than its {} rows of unit_items", items));
}

void check_loadout(const RowCheck& row) {
  const auto items = std::ssize(row.sheets()["loadout_items"].starting_with(row->text("id")));
  row.refer(
      "unit", [&](const Row& unit) { return items <= unit.whole("inventory"); },
      fmt::format("has an inventory that is less than these {} rows of loadout_items", items));
}

void check_act(const RowCheck& row) {
  const auto states = row.sheets()["states"].starting_with(row->text("moveset"), row->text("state"));
  row.refuse_if(
      row.is("act", "release") && states.size() == 1 && states.front().is_valid && !states.front().has("slot"), "state",
      "releases a skill, so it needs a slot in states");
  row.refuse_if(row.is("act", "equip") && !row.sets("item"), "act", "needs the column item");
  row.only_if(!row.is("act", "release") && !row->text("act").ends_with("_weapon"), {"item"},
              "the act is about one item");
  if (row.is("act", "use")) row.refer("item", is_of_kind("consumable"), "is not a consumable");
  if (row.is("act", "equip") || row.is("act", "unequip")) check_item_skill(row);
}

void check_tags(const Sheets& sheets, Findings& findings) {
  if (std::ranges::any_of(sheets.all, [](const Sheet& sheet) { return sheet.incomplete && sheet.table->find("tags"); }))
    return;
  KnownNames tags("a tag that any state, effect, item or unit gives");
  for (const std::string_view tag : sim::built_in_tags) tags.add(tag);
  for (const NameUse& grant : tag_grants(sheets)) tags.add(grant.name);
  for (const Sheet& sheet : sheets.all) {
    for (const char* column : {"requires", "forbids", "immune", "cleanses", "target_tags"}) {
      if (!sheet.table->find(column)) continue;
      for (const Row& row : sheet.rows) {
        for (const std::string_view tag : words(row.text(column))) tags.check(row, column, tag, findings);
      }
    }
  }
  for (const Row& row : sheets["transitions"].rows) {
    const TriggerText trigger = split_trigger(row.text("trigger"));
    if (sim::names_tag(trigger.kind)) tags.check(row, "trigger", trigger.subject, findings);
  }
}

bool needs_release(const Sheets& sheets, const Row& skill, bool has_hitbox) {
  const std::string_view id = skill.text("id");
  const auto any_is_release = [&](std::string_view table, std::string_view column) {
    return std::ranges::any_of(sheets[table].starting_with(id),
                               [&](const Row& row) { return row.text(column) == "release"; });
  };
  return !sheets["shots"].starting_with(id).empty() || !sheets["skill_links"].starting_with(id).empty() ||
         any_is_release("skill_effects", "occasion") || any_is_release("skill_costs", "per") ||
         skill.whole("ammo") > 0 || (skill.text("paid_at") == "release" && !has_hitbox);
}

void check_slots(const Sheets& sheets, Findings& findings) {
  if (sheets["states"].incomplete || sheets["acts"].incomplete) return;
  KnownNames slots("the slot of any state");
  std::set<std::string_view> never_released;
  std::set<std::string_view> with_hitbox;
  for (const Row& state : sheets["states"].rows) {
    slots.add(state.text("slot"));
    never_released.insert(state.text("slot"));
    if (!sheets["hitboxes"].starting_with(state.text("moveset"), state.text("id")).empty())
      with_hitbox.insert(state.text("slot"));
  }
  for (const auto& releasing : releasing_slots(sheets)) never_released.erase(releasing.second);
  for (const std::string_view table : {"unit_skills", "item_skills", "effect_skills", "loadout_skills"}) {
    for (const Row& row : sheets[table].rows) {
      if (table != "unit_skills") slots.check(row, "slot", row.text("slot"), findings);
      const auto skills = sheets["skills"].starting_with(row.text("skill"));
      if (row.is_valid && skills.size() == 1 && never_released.contains(row.text("slot")) &&
          needs_release(sheets, skills.front(), with_hitbox.contains(row.text("slot"))))
        findings.add(row, "skill",
                     "does or pays something on release, but no state of this slot has a row in acts that releases it");
    }
  }
}

}  // namespace

void check_abilities(const Sheets& sheets, Findings& findings) {
  const auto each = [&](std::string_view table, void (*check)(const RowCheck&)) {
    for (const Row& row : sheets[table].rows) {
      if (row.is_valid) check({sheets, row, findings});
    }
  };
  each("units", check_unit);
  each("acts", check_act);
  each("skills", check_skill);
  each("skill_links", check_link);
  each("projectiles", check_projectile);
  each("effects", check_effect);
  each("modifiers", check_modifier);
  each("effect_skills", check_lasting);
  each("effect_triggers", check_trigger);
  each("items", check_item);
  each("item_skills", check_item_skill);
  each("unit_items", check_unit_item);
  each("loadout_items", check_unit_item);
  each("loadouts", check_loadout);
  each("pickups", check_count_fits);
  check_tags(sheets, findings);
  check_slots(sheets, findings);
}

}  // namespace riposte::pack
