#include <algorithm>
#include <array>

#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Column state() { return required(reference("state", "states", "The state.")); }
Column ease() { return decimal("ease", "0", moment, "Seconds of slowing down before the freeze."); }
Column whole_match() { return flag("whole_match", "Whether the freeze takes in every unit."); }
Column coordinate(std::string_view name, std::string_view about) {
  return required(decimal(name, "", between(-100, 100), about));
}

Column ai_allows() {
  return {.name = "ai_allows",
          .type = Type::names,
          .fallback = "attack circle dodge guard trade",
          .words = {"attack", "guard", "dodge", "trade", "circle", "none"},
          .about = "What the AI may begin from this state."};
}

Table movesets() {
  return {"movesets",
          "State machines.",
          1,
          {id(), required(reference("initial", "states", "The state that a unit spawns in.")),
           text("lock_button", Type::name, "The button that locks onto an enemy, and lets go."),
           text("next_button", Type::name, "The button that moves the lock to the next enemy on the right."),
           text("previous_button", Type::name, "Likewise, on the left."),
           decimal("lock_range", "15", distance, "Metres within which it locks on, and its attacks track.")}};
}

Table states() {
  return {
      "states",
      "What a unit can be doing.",
      2,
      {moveset(),
       id(),
       required(decimal("duration", "", positive_to(3600), "Seconds, at speed 1.")),
       reference("on_end", "states", "What follows when its time reaches 1.", {"loop", "stay"}, "loop"),
       text("slot", Type::name, "The slot whose skill it uses."),
       text("groups", Type::names, "Groups that transitions can name as `@group`."),
       decimal("move", "0", between(0, 100), "The share of `move_speed` at which it steers."),
       decimal("turn", "0", turn_rate, "Degrees a second that it turns."),
       text("animation", Type::name, "For clients. Blank: the id."),
       option("speed", {"auto", "none", "skill_speed", "attack_speed", "cast_speed", "move_speed"},
              "The attribute that gives its speed. `auto`: `skill_speed` if it has a slot."),
       decimal("repeat_from", "0", normalized, "The normalized time at which the repeated part starts."),
       decimal("repeat_to", "1", normalized, "The time at which that part ends."),
       whole("repeats", "0", between(0, 10'000), "How many more times that part plays."),
       option("facing", {"move", "aim", "lock"}, "What it turns toward."),
       decimal("jump", "0", speed, "Metres a second at which it leaves the ground on entry."),
       decimal("height", "1", {Decimal{100}, Decimal::whole(1)}, "The share of the unit's height that its body has."),
       option("combo", {"keep", "add", "reset"}, "What entering it does to the combo's step."),
       ai_allows(),
       tags("tags", "Tags that the unit has while it is in this state."),
       decimal("move_scale", "1", between(0, 100), "What it multiplies the base layer's `move` by, from any layer."),
       flag("charging", "Whether time in it builds its skill's charge.")}};
}

Table transitions() {
  return {"transitions",
          "The ways from one state to another.",
          0,
          {moveset(), required(reference("state", "states", "Where the row applies.", {"*", "@"})),
           required(text("trigger", Type::trigger, "What sets it off.")), opens(), closes(),
           required(reference("target", "states", "Where it leads.", {"stay"})),
           whole("priority", "0", signed_points, "The highest wins."),
           whole("step", "", between(0, sim::max_combo), "Only at this step of the combo."),
           option("standing", {"any", "ground", "air"}, "Only on the ground, or only in the air."),
           text("holding", Type::name, "Only while this button is down."),
           decimal("min_move", "0", normalized, "Only while the move input is at least this long."),
           decimal("below_move", "", normalized, "Only while it is shorter than this."),
           tags("requires", "Only while the unit has all these tags."),
           tags("forbids", "Only while it has none of these.")}};
}

Table sequences() {
  return {"sequences",
          "Inputs in a row, for the trigger `sequence:ID`.",
          1,
          {id(), required(text("steps", Type::steps, "Such as `move:forward move:forward press:attack`.")),
           decimal("within", "0.3", positive_to(60), "The most seconds from one step to the next.")}};
}

Table windows() {
  return {"windows",
          "The parts of a state in which a unit is protected, turns or climbs.",
          0,
          {moveset(), state(),
           required(choice("kind", {"guard", "invulnerable", "ghost", "parry", "track", "steer", "mantle"},
                           "What the window does.")),
           opens(), closes(),
           decimal("arc", "180", between(0, 360), "Degrees that a guard, a parry or tracking covers, in all."),
           decimal("turn", "720", turn_rate, "Degrees a second, for `track` and `steer`.")}};
}

Table hitboxes() {
  return {"hitboxes",
          "The parts of a state in which a blade can hit.",
          0,
          {moveset(),
           state(),
           opens(),
           closes(),
           required(reference("track", "track_keys", "The blade's path.")),
           decimal("radius", "0.05", between(0, 100), "A blade's or a sphere's, in metres."),
           whole("strike", "1", points, "Hitboxes of one strike touch a victim once between them."),
           decimal("damage_scale", "1", factor, "What its damage is multiplied by."),
           decimal("hit_stop", "0", moment, "Seconds for which a contact freezes the victim, and a blade's wielder."),
           decimal("launch", "0", speed, "Metres a second at which a launched victim rises."),
           option("shape", {"blade", "sphere", "box"},
                  "A capsule from base to tip, a ball at the tip, or a box from base to tip."),
           decimal("width", "0.5", between(0, 100), "A box's, in metres."),
           decimal("height", "0.5", between(0, 100), "A box's, in metres."),
           decimal("interval", "0", moment, "Seconds after which it may touch a victim again. With 0, never."),
           text("effect", Type::name, "What clients are told to show at the contact."),
           decimal("guard_stop", "", moment, "Takes the place of `hit_stop` for a contact that is guarded or parried."),
           ease(),
           whole_match(),
           flag("knockdown", "Whether it tries the victim's `knockdown_*` rows."),
           flag("turns_victim", "Whether a victim that reacts turns to face the attacker."),
           flag("unblockable", "Whether it passes guards and parries."),
           decimal("chip", "0", normalized, "The share of its damage that passes a guard."),
           whole("poise_damage", "", points, "What it takes off poise. Blank: its damage."),
           whole("guard_damage", "", points, "What it takes off a guard. Blank: the damage that it would have done."),
           decimal("knockback", "0", distance, "Metres that a victim who reacts is thrown back."),
           decimal("guard_knockback", "0", distance, "Metres that a victim who guards is pushed back."),
           decimal("knockback_time", "0.2", positive_to(60), "Seconds that either takes.")}};
}

Table track_keys() {
  return {"track_keys",
          "A blade's poses, in metres in its unit's own space.",
          2,
          {required(text("track", Type::id, "The track.")),
           required(decimal("time", "", normalized, "The normalized time of this pose.")),
           coordinate("base_x", "The base, to the right."), coordinate("base_y", "The base, above the feet."),
           coordinate("base_z", "The base, ahead."), coordinate("tip_x", "The tip, to the right."),
           coordinate("tip_y", "The tip, above the feet."), coordinate("tip_z", "The tip, ahead.")}};
}

Table hit_stops() {
  return {"hit_stops",
          "Freezes at a set time in a state, with or without a contact.",
          0,
          {moveset(), state(), required(decimal("time", "", normalized, "The normalized time after which it starts.")),
           required(decimal("duration", "", positive_to(60), "Seconds.")), ease(), whole_match()}};
}

Table motions() {
  return {"motions",
          "Displacements that a state makes by itself, in the unit's own space.",
          0,
          {moveset(), state(), opens(), closes(), decimal("x", "0", across_world, "Metres to the right."),
           decimal("y", "0", across_world, "Metres up."), decimal("z", "0", across_world, "Metres ahead."),
           reference("curve", "curve_keys", "How it is spread over its window. Blank: evenly."),
           flag("no_gravity", "Whether gravity is off while it runs, as it always is if `y` is not 0."),
           decimal("stop_distance", "", between(0, 100),
                   "It stops this many metres short of an enemy's body. Blank: it does not.")}};
}

Table curve_keys() {
  return {"curve_keys",
          "How much of a motion is done, and when. Straight lines join 0, 0 through the keys to 1, 1.",
          2,
          {required(text("curve", Type::id, "The curve.")),
           required(decimal("time", "", normalized, "A share of the motion's window.")),
           required(decimal("value", "", between(-10, 10), "The share of the motion that is done by then."))}};
}

Table cues() {
  return {"cues",
          "Named moments for clients: a sound, a trail, a camera shake.",
          0,
          {moveset(), state(), required(decimal("time", "", normalized, "The normalized time at which it fires.")),
           required(text("name", Type::name, "What clients are told.")),
           flag("always", "Whether it also fires when the state is left before then."),
           flag("first_pass", "Whether it is left out when its state loops, or its part repeats."),
           option("switch", {"none", "on", "off"}, "Whether it also sets or clears the switch of its name.")}};
}

Table acts() {
  return {"acts",
          "The moments at which a state releases its skill, or handles an item.",
          0,
          {moveset(), state(), opens(), closes(),
           option("act",
                  {"release", "reload", "next_weapon", "previous_weapon", "equip", "unequip", "drop", "pick_up", "use"},
                  "What it does."),
           whole("count", "1", between(1, 100), "How many times, evenly spread from where the window opens."),
           reference("item", "items",
                     "The item. Blank: the weapon in hand; for `use`, the first consumable; for `pick_up`, any.")}};
}

}  // namespace

std::vector<Column> blow_columns() {
  std::vector<Column> columns = hitboxes().columns;
  std::erase_if(columns, [](const Column& column) {
    constexpr auto own = std::to_array<std::string_view>(
        {"moveset", "state", "opens", "closes", "track", "radius", "strike", "shape", "width", "height", "interval"});
    return std::ranges::count(own, column.name) > 0;
  });
  return columns;
}

std::vector<Table> moveset_tables() {
  return {movesets(),   states(),    transitions(), sequences(),  windows(), hitboxes(),
          track_keys(), hit_stops(), motions(),     curve_keys(), cues(),    acts()};
}

}  // namespace riposte::pack::columns
