#include <algorithm>

#include <fmt/core.h>

#include "pack/check/checks.hpp"
#include "pack/check/known_names.hpp"
#include "pack/load/readings.hpp"
#include "sim/collision/collision_world.hpp"

namespace riposte::pack {
namespace {

void check_arena(const Sheets& sheets, const Row& row, Findings& findings) {
  const std::string_view id = row.text("id");
  const Sheet& solids = sheets["solids"];
  for (const Row& solid : solids.starting_with(id)) {
    if (!solid.is_valid || !is_too_steep(solid)) continue;
    findings.add(solid, "height",
                 fmt::format("is more than the depth, {}: a ramp rises at up to 45 degrees", solid.text("depth")));
  }
  const sim::Arena arena = terrain_of(sheets, row);
  const sim::CollisionWorld world(arena);
  KnownNames routes("a route of arena " + in_quotes(id));
  for (const Row& stop : sheets["patrol_stops"].starting_with(id)) routes.add(stop.text("route"));
  for (const Sheet* sheet : {&sheets["spawn_points"], &sheets["patrol_stops"], &sheets["pickups"]}) {
    for (const Row& place : sheet->starting_with(id)) {
      if (!sheets["patrol_stops"].incomplete && sheet->table->find("route"))
        routes.check(place, "route", place.text("route"), findings);
      if (const char* fault =
              place.is_valid ? world.fault_in_place({place.fixed("x"), place.fixed("y"), place.fixed("z")}) : nullptr) {
        findings.add(
            place, "y",
            fmt::format("puts the point {}, {}, {} {}", place.text("x"), place.text("y"), place.text("z"), fault));
      }
    }
  }
}

void check_ai(const Sheet& sheet, const KnownNames& buttons, Findings& findings) {
  for (const Row& ai : sheet.rows) {
    for (const std::string_view button : words(ai.text("attack_buttons")))
      buttons.check(ai, "attack_buttons", button, findings);
    for (const char* column : {"guard_button", "dodge_button", "notice_button", "lose_button"}) {
      buttons.check(ai, column, ai.text(column), findings);
    }
    for (const std::string act : {"guard", "dodge"}) {
      if (ai.is_valid && ai.decimal(act).raw > 0 && !ai.has(act + "_button"))
        findings.add(ai, act, fmt::format("needs a {}_button", act));
    }
    if (ai.decimal("guard").raw + ai.decimal("dodge").raw + ai.decimal("trade").raw > Decimal::whole(100).raw) {
      findings.add(ai, "trade", "brings the chances to guard, dodge and trade to more than 100");
    }
  }
}

void check_ai_rules(const Sheets& sheets, const KnownNames& buttons, Findings& findings) {
  const Sheet& rules = sheets["ai_rules"];
  if (rules.rows.empty()) return;
  KnownNames slots("the slot of any state");
  KnownNames states("a state or a group of any moveset");
  for (const Row& state : sheets["states"].rows) {
    slots.add(state.text("slot"));
    for (const std::string& name : names_of_state(state)) states.add(name);
  }
  for (const Row& rule : rules.rows) {
    buttons.check(rule, "button", rule.text("button"), findings);
    slots.check(rule, "ready", rule.text("ready"), findings);
    states.check(rule, "target_state", rule.text("target_state"), findings);
    const bool takes_button = rule.text("action") == "press" || rule.text("action") == "hold";
    if (rule.is_valid && rule.has("resource") != (rule.text("max_resource") != "100"))
      findings.add(rule, "max_resource",
                   rule.has("resource") ? "must be under 100 to test the resource" : "needs a resource");
    if (rule.is_valid && rule.text("action") != "fetch" && takes_button != rule.has("button"))
      findings.add(rule, "action", takes_button ? "needs a button" : "takes no button");
  }
}

}  // namespace

void check_matches(const Sheets& sheets, Findings& findings) {
  for (const Row& arena : sheets["arenas"].rows) {
    if (arena.is_valid) check_arena(sheets, arena, findings);
  }
  if (sheets["transitions"].incomplete || sheets["states"].incomplete) return;
  KnownNames buttons("a button that any transition, moveset or sequence uses");
  for (const NameUse& use : button_uses(sheets)) buttons.add(use.name);
  check_ai(sheets["ai"], buttons, findings);
  check_ai_rules(sheets, buttons, findings);
}

}  // namespace riposte::pack
