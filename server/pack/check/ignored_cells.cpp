#include "pack/check/checks.hpp"
#include "pack/check/row_check.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

template <class Test>
bool has_row(std::span<const Row> rows, Test test) {
  return std::ranges::any_of(rows, test);
}

/// How the pack's units and items use its movesets, effects and skills.
struct Uses {
  explicit Uses(const Sheets& sheets) {
    for (const Row& unit : sheets["units"].rows) {
      own.insert(unit.text("moveset"));
      base.insert(unit.text("moveset"));
      upper.insert({unit.text("layer_1"), unit.text("layer_2")});
    }
    for (const Row& item : sheets["items"].rows) (item.whole("layer") == 0 ? base : upper).insert(item.text("moveset"));

    for (const std::string_view table : {"units", "items"}) {
      for (const Row& row : sheets[table].rows) passive.insert(row.text("passive"));
    }
    for (const auto& [table, column] : {std::pair{"skill_effects", "effect"},
                                        {"effect_triggers", "applies"},
                                        {"projectiles", "applies"},
                                        {"items", "effect"},
                                        {"state_effects", "effect"},
                                        {"parts", "applies"},
                                        {"rule_acts", "effect"}}) {
      for (const Row& row : sheets[table].rows) applied.insert(row.text(column));
    }

    std::set<std::string_view> striking_slots;
    std::set<std::string_view> charging_slots;
    for (const Row& state : sheets["states"].rows) {
      if (!sheets["hitboxes"].starting_with(state.text("moveset"), state.text("id")).empty())
        striking_slots.insert(state.text("slot"));
      if (state.flag("charging")) charging_slots.insert(state.text("slot"));
    }
    for (const std::string_view table : {"unit_skills", "item_skills", "effect_skills", "loadout_skills"}) {
      for (const Row& row : sheets[table].rows) {
        slotted.insert(row.text("skill"));
        if (striking_slots.contains(row.text("slot"))) striking.insert(row.text("skill"));
        if (charging_slots.contains(row.text("slot"))) charging.insert(row.text("skill"));
      }
    }
  }

  bool is_only_upper(std::string_view moveset) const { return upper.contains(moveset) && !base.contains(moveset); }
  bool is_only_passive(std::string_view effect) const { return passive.contains(effect) && !applied.contains(effect); }

  // Movesets:
  std::set<std::string_view> own;  ///< In a unit's column `moveset`.
  std::set<std::string_view> base;
  std::set<std::string_view> upper;
  // Effects:
  std::set<std::string_view> passive;
  std::set<std::string_view> applied;
  // Skills:
  std::set<std::string_view> slotted;
  std::set<std::string_view> striking;
  std::set<std::string_view> charging;
};

void check_moveset_cells(const RowCheck& row, const Uses& uses) {
  const std::string_view id = row->text("id");
  row.only_if(uses.own.contains(id) || !(uses.base.contains(id) || uses.upper.contains(id)),
              {"lock_button", "next_button", "previous_button", "lock_range"},
              "it is the moveset of a row of units, and not only a layer or an item's");
  row.only_if(row.sets("lock_button"), {"next_button", "previous_button"}, "there is a lock_button");
}

void check_state_cells(const RowCheck& row, const Uses& uses) {
  const bool is_upper = uses.is_only_upper(row->text("moveset"));
  row.only_if(row.sets("repeats"), {"repeat_from", "repeat_to"}, "there are repeats");
  row.only_if(row.sets("turn") || uses.upper.contains(row->text("moveset")), {"facing"}, "the state has a turn");
  row.only_if(row.sets("slot"), {"charging"}, "the state has a slot");
  row.only_if(!is_upper, {"move"}, "its moveset runs in the base layer: move_scale works in any");
  row.only_if(!is_upper, {"height"}, "its moveset runs in the base layer");
  row.only_if(!is_upper || row.sets("facing"), {"turn"},
              "its facing is aim or lock, or its moveset runs in the base layer");
}

void check_transition_cells(const RowCheck& row, const Uses& /*uses*/) {
  const sim::TriggerKind kind = split_trigger(row->text("trigger")).kind;
  row.only_if(kind >= sim::TriggerKind::sequence && kind <= sim::TriggerKind::release, {"buffer"},
              "its trigger is a press, a tap, a release or a sequence");
  row.only_if(row.sets("direction"), {"relative_to"}, "there is a direction");
}

void check_unit_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("turning_radius"), {"reverse"}, "it has a turning_radius");
}

void check_window_cells(const RowCheck& row, const Uses& uses) {
  const bool tracks = row.is("kind", "track");
  row.only_if(tracks || row.is("kind", "guard") || row.is("kind", "parry"), {"arc"},
              "its kind is guard, parry or track");
  row.only_if(tracks || row.is("kind", "steer"), {"turn"}, "its kind is track or steer");
  row.refuse_if(row.is("kind", "mantle") && uses.is_only_upper(row->text("moveset")), "kind",
                "has no use unless its moveset runs in the base layer");
}

/// The columns that hitboxes and projectiles share.
void check_contact_cells(const RowCheck& row) {
  row.only_if(row.sets("hit_stop") || row->decimal("guard_stop").raw > 0, {"ease", "whole_match"},
              "there is a hit_stop or a guard_stop");
  row.only_if(row.sets("knockback") || row.sets("guard_knockback"), {"knockback_time"},
              "there is a knockback or a guard_knockback");
  row.only_if(row.sets("launch") || row.sets("knockback"), {"rebounds"}, "there is a launch or a knockback");
  row.only_if(row.sets("rebounds"), {"rebound"}, "there are rebounds");
  row.only_if(!row.sets("unblockable"), {"chip", "guard_damage", "guard_knockback", "guard_stop"},
              "it can be guarded, as an unblockable hit cannot");
}

void check_hitbox_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.is("shape", "box"), {"width", "height"}, "its shape is box");
  row.only_if(!row.is("shape", "box"), {"radius"}, "its shape is blade or sphere: a box has a width and a height");
  check_contact_cells(row);
}

void check_motion_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("x") || row.sets("z"), {"stop_distance"},
              "the motion has an x or a z, typed or baked from a clip that travels");
  row.only_if(row->decimal("opens") != row->decimal("closes"), {"curve"}, "its window is longer than a point");
}

void check_cue_cells(const RowCheck& row, const Uses& /*uses*/) {
  const auto plays_once = [](const Row& state) {
    return state.is_valid && state.text("on_end") != "loop" && state.whole("repeats") == 0;
  };
  row.only_if(!has_row(row.sheets()["states"].starting_with(row->text("moveset"), row->text("state")), plays_once),
              {"first_pass"}, "its state loops or has repeats");
}

void check_act_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("count") || row->decimal("opens") == row->decimal("closes"), {"closes"},
              "its count is above 1: a single act is done at opens");
}

bool is_area(const Row& projectile) { return projectile.text("kind") == "area" || projectile.text("kind") == "aura"; }

/// Whether it is an area, or its splashes lead to one.
bool makes_area(const Sheets& sheets, std::string_view projectile) {
  for (std::size_t hops = 0; hops <= max_splash_depth; ++hops) {
    const auto rows = sheets["projectiles"].starting_with(projectile);
    if (rows.empty()) return false;
    if (is_area(rows.front())) return true;
    projectile = rows.front().text("splash");
  }
  return false;
}

void check_skill_cells(const RowCheck& row, const Uses& uses) {
  const std::string_view id = row->text("id");
  const auto levels = row.sheets()["skill_levels"].starting_with(id);
  const auto shots = row.sheets()["shots"].starting_with(id);
  row.only_if(row.sets("cooldown") || has_row(levels, [](const Row& level) { return level.has("cooldown"); }),
              {"charges"}, "there is a cooldown");
  // A scenario can put a skill in any slot, so one that the tables put in none is not judged.
  if (!uses.slotted.contains(id)) return;
  row.only_if(uses.charging.contains(id), {"charge_time"}, "a state of its slot is charging");
  row.only_if(shots.empty() || uses.striking.contains(id) ||
                  has_row(shots, [&](const Row& shot) { return makes_area(row.sheets(), shot.text("projectile")); }),
              {"hit_max"}, "it has a hitbox or an area: pierce and chains limit the victims of a missile or a hitscan");
}

void check_level_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(!row.sheets()["skill_costs"].starting_with(row->text("skill")).empty(), {"cost_scale"},
              "the skill has rows in skill_costs");
}

void check_trigger_cells(const RowCheck& row, const Uses& /*uses*/) {
  const auto occasions = {"hit", "crit", "kill", "guard", "struck", "apply"};
  row.only_if(std::ranges::count(occasions, row->text("occasion")) > 0, {"once_per_cast"},
              "its occasion can come several times for one cast, as a hit can");
}

void check_skill_effect_cells(const RowCheck& row, const Uses& uses) {
  check_trigger_cells(row, uses);
  if (!row.is("occasion", "kill") || !row.is("recipient", "target")) return;
  row.refer("effect", works_on_the_dead, "would go to a dead unit, on which only an instant cast or variable works");
}

void check_shot_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("count"), {"fan", "stagger"}, "its count is above 1");
  const auto stays_put = [](const Row& projectile) {
    return is_area(projectile) && !projectile.has("splash") && projectile.text("shape") == "sphere";
  };
  row.only_if(!has_row(row.sheets()["projectiles"].starting_with(row->text("projectile")), stays_put),
              {"fan", "spread", "yaw", "pitch"}, "the projectile flies, as an area does not");
}

void check_projectile_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(
      !row.is("kind", "area"), {"pulls"},
      "it moves, as an area does not: to draw units to its centre, have it apply a push with a negative amount");
  row.only_if(!is_area(*row) || row.sets("lifetime"), {"interval"}, "the area has a lifetime");
  row.only_if(row.sets("turn") || row.sets("chains"), {"seek_range"}, "it has a turn or chains");
  row.only_if(row.sets("falloff"), {"falloff_start", "falloff_end"}, "there is a falloff");
  if (row.is("kind", "missile")) {
    const bool returns = row.sets("return_after");
    row.only_if(row->decimal("acceleration").raw > 0 && row->decimal("max_speed") > row->decimal("speed"),
                {"max_speed"}, "it is above the speed, and the acceleration is above 0");
    row.only_if(row.sets("turn"), {"homing_delay"}, "it has a turn");
    row.only_if(row.sets("bounces"), {"bounciness"}, "it has bounces");
    row.only_if(!row.sets("pulls") || returns, {"pierce"}, "it would otherwise stop, as one that pulls does not");
    row.only_if(returns || row.sets("pierce") || row.sets("chains") || row.sets("pulls"), {"interval"},
                "it goes on after a hit: it needs pierce, chains, pulls or return_after");
  }
  row.only_if(!row.sets("unblockable"), {"reflectable"}, "it can be parried, as an unblockable hit cannot");
  if (!row.sets("harmless")) return check_contact_cells(row);
  row.only_if(false,
              {"reflectable", "falloff", "damage_scale", "hit_stop", "launch", "effect", "guard_stop", "ease",
               "whole_match", "knockdown", "turns_victim", "unblockable", "chip", "poise_damage", "guard_damage",
               "knockback", "guard_knockback", "knockback_time", "rebounds"},
              "it makes a contact, as a harmless projectile does not");
}

void check_effect_cells(const RowCheck& row, const Uses& uses) {
  row.only_if(row.is("action", "summon"), {"max_summons"}, "the action is summon");
  row.only_if(row.sets("action") || !lasts(*row), {"period"}, "the effect has an action");
  row.only_if(!uses.is_only_passive(row->text("id")), {"chance", "requires", "forbids", "cleanses", "when"},
              "something applies the effect: a passive is always there");
  row.only_if(row.sets("period") || !lasts(*row), {"refresh"}, "the effect has a period");
}

void check_item_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("moveset"), {"layer"}, "it brings a moveset");
}

void check_unit_item_cells(const RowCheck& row, const Uses& /*uses*/) {
  const auto is_never_in_use = [](const Row& item) { return item.is_valid && !can_be_worn(item); };
  row.only_if(!has_row(row.sheets()["items"].starting_with(row->text("item")), is_never_in_use), {"preferred"},
              "the item is a weapon or gear");
}

void check_arena_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.sets("level") || !row->flag("floor") || row->decimal("kill_height").raw >= 0, {"kill_height"},
              "floor is 0: no unit gets below the floor");
  row.only_if(row.sets("level"), {"max_slope"}, "it has a level");
}

void check_solid_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(!row.is("shape", "pillar") || row->decimal("depth") == row->decimal("width"), {"depth"},
              "its shape is box or ramp: a pillar is round, and its width is its diameter");
}

void check_ai_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(!row.sets("hunts"), {"field_of_view", "hearing"},
              "it has to notice its enemies, as one that hunts does not");
}

void check_ai_rule_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.is("action", "fetch"), {"item"}, "the action is fetch");
}

void check_mode_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.is("kind", "deathmatch") || row.is("kind", "custom"), {"score_limit"},
              "its kind is deathmatch or custom");
  row.only_if(!row.sheets()["waves"].starting_with(row->text("id")).empty() || row.is("kind", "waves"), {"wave_team"},
              "it has waves");
  row.only_if(row.is("kind", "waves"), {"wave_pause"}, "its kind is waves");
  row.only_if(!row.is("kind", "waves"), {"teams"}, "its players fight each other, as against waves they do not");
  const auto is_offered = [&](const Row& loadout) {
    return !loadout.has("mode") || loadout.text("mode") == row->text("id");
  };
  row.only_if(has_row(row.sheets()["loadouts"].rows, is_offered), {"loadouts"}, "the table loadouts has a row for it");
}

void check_zone_cells(const RowCheck& row, const Uses& /*uses*/) {
  row.only_if(row.is("shape", "box") || row->decimal("depth") == row->decimal("width"), {"depth", "yaw"},
              "its shape is box: a cylinder is round, and its width is its diameter");
}

}  // namespace

void check_ignored_cells(const Sheets& sheets, Findings& findings) {
  // What is missing may be what gives a cell its use.
  if (std::ranges::any_of(sheets.all, &Sheet::incomplete)) return;
  const Uses uses(sheets);
  const auto each = [&](std::string_view table, void (*check)(const RowCheck&, const Uses&)) {
    for (const Row& row : sheets[table].rows) {
      if (!row.is_valid || row.origin->is_stored) continue;
      // A layer that switches a feature off cannot be asked to blank the columns that it does not have.
      check({sheets, row, findings, row.origin->inherited_columns}, uses);
    }
  };
  each("movesets", check_moveset_cells);
  each("states", check_state_cells);
  each("transitions", check_transition_cells);
  each("units", check_unit_cells);
  each("windows", check_window_cells);
  each("hitboxes", check_hitbox_cells);
  each("motions", check_motion_cells);
  each("cues", check_cue_cells);
  each("acts", check_act_cells);
  each("skills", check_skill_cells);
  each("skill_levels", check_level_cells);
  each("skill_effects", check_skill_effect_cells);
  each("shots", check_shot_cells);
  each("projectiles", check_projectile_cells);
  each("effects", check_effect_cells);
  each("items", check_item_cells);
  each("unit_items", check_unit_item_cells);
  each("arenas", check_arena_cells);
  each("solids", check_solid_cells);
  each("ai", check_ai_cells);
  each("ai_rules", check_ai_rule_cells);
  each("modes", check_mode_cells);
  each("zones", check_zone_cells);
  each("effect_triggers", check_trigger_cells);
  each("loadout_items", check_unit_item_cells);
}

}  // namespace riposte::pack
