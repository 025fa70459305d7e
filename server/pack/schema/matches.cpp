#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

/// Low enough that a body can always stand on top of any solid.
constexpr Range altitude = between(-2000, 2000);

Column arena() { return required(reference("arena", "arenas", "The arena.")); }
Column x(std::string_view about = "Metres.") { return decimal("x", "0", across_world, about); }
Column y() { return decimal("y", "0", altitude, "Metres."); }
Column z() { return decimal("z", "0", across_world, "Metres."); }
Column yaw() { return decimal("yaw", "0", between(-360, 360), "Degrees."); }
Column size(std::string_view name, std::int64_t most, std::string_view about) {
  return decimal(name, "1", {Decimal{10}, Decimal::whole(most)}, about);
}
Column button(std::string_view name, std::string_view about) { return text(name, Type::name, about); }

Table arenas() {
  return {"arenas",
          "Places to fight in.",
          1,
          {id(), flag("floor", "Whether the plane y = 0 is solid everywhere.", "1"),
           decimal("kill_height", "-50", altitude, "A unit whose feet come down to this height dies."),
           option("plane", {"none", "xy", "zy"},
                  "For a side-scroller: the plane through the origin that play is held to.")}};
}

Table solids() {
  return {"solids",
          "What an arena is built of.",
          0,
          {arena(), option("shape", {"box", "ramp", "pillar"}, "A ramp rises toward its own +z, at up to 45 degrees."),
           x("Metres, as are `y` and `z`: the middle of its underside."), y(), z(), yaw(),
           size("width", 8000, "Metres along its own x. A pillar's diameter."), size("height", 1000, "Metres."),
           size("depth", 8000, "Metres along its own z. A pillar has none.")}};
}

Table spawn_points() {
  return {"spawn_points",
          "Where units that are given no position appear.",
          0,
          {arena(), whole("team", "", team_number, "Whose it is. Blank: for teams that have none of their own."), x(),
           y(), z(), yaw(), text("route", Type::name, "The patrol route of an AI that spawns here.")}};
}

Table patrol_stops() {
  return {"patrol_stops",
          "The routes that AI walks round and round while it has no enemy.",
          3,
          {arena(), required(text("route", Type::name, "The route.")),
           required(whole("stop", "", points, "Stops are visited from the lowest to the highest.")), x(), y(), z(),
           decimal("pause", "0", period, "Seconds that it waits here.")}};
}

Table ai() {
  return {
      "ai",
      "How a unit with no player behaves. Chances are percentages.",
      1,
      {id(),
       decimal("sight", "15", distance, "Metres."),
       decimal("field_of_view", "140", between(0, 360), "Degrees in all, until it is roused."),
       decimal("hearing", "2", distance, "Metres within which it notices an enemy behind it too."),
       flag("hunts", "Whether it knows of every enemy within `sight`, behind it or behind a wall."),
       decimal("reaction", "0.2", moment, "Seconds from noticing an enemy, or an attack, to acting."),
       decimal("memory", "4", between(0, 3600), "Seconds that it chases a target which it cannot see."),
       decimal("leash", "", distance, "Metres from its post at which it gives up and goes back. Blank: none."),
       flag("retaliates", "Whether it turns on whoever strikes it.", "1"),
       percentage("guard", "0", "The chance that it guards an attack."),
       percentage("dodge", "0", "That it dodges one."),
       percentage("trade", "0", "That it attacks into one. The three add up to at most 100."),
       percentage("attack_first", "100", "That it attacks unprovoked, each time that it makes a plan."),
       percentage("circle", "0", "That it circles rather than stands, when it does not attack."),
       percentage("combo", "0", "That it follows an attack with another, if the state has one."),
       decimal("attack_pause", "0.9", moment, "It waits from this many seconds to twice that between attacks."),
       decimal("spacing", "", distance,
               "Metres that it keeps from its target between attacks. Blank: its shortest range."),
       decimal("walk_pace", "0.4", normalized, "The length of its move input on patrol."),
       text("attack_buttons", Type::names, "The buttons that it picks its attacks from. Blank: all that start one."),
       button("guard_button", "What it holds to guard."),
       button("dodge_button", "What it taps to dodge."),
       button("notice_button", "What it taps on noticing an enemy."),
       button("lose_button", "What it taps on losing one.")}};
}

Table ai_rules() {
  Column target_state = text("target_state", Type::id, "Only while its target is in a state of this id or `@group`.");
  target_state.words = {"@"};
  return {
      "ai_rules",
      "What an AI does before anything else in a fight, when all of a row's conditions hold.",
      0,
      {required(reference("ai", "ai", "The AI.")),
       whole("priority", "0", signed_points, "The highest wins."),
       percentage("min_hp", "0", "Only at this percentage of its hp, or more."),
       percentage("max_hp", "100", "Only at this percentage, or less."),
       decimal("min_distance", "0", distance, "Only with this many metres between the two bodies, or more."),
       decimal("max_distance", "1000", distance, "Only with this many, or fewer."),
       target_state,
       text("ready", Type::name, "Only while it could begin its skill in this slot."),
       percentage("chance", "100", "Taken four times a second while the rest holds."),
       decimal("cooldown", "0", period, "Seconds before the rule can apply again."),
       flag("once", "Whether it applies only once in a life."),
       required(choice("action", {"press", "hold", "approach", "retreat", "circle", "wait", "fetch"}, "What it does.")),
       button("button", "For `press` and `hold`, and for `fetch` if the pickup needs one."),
       decimal("duration", "0", moment, "Seconds for which it does nothing else."),
       reference("become", "ai", "The AI that it then changes to: a boss's next phase."),
       tags("requires", "Only while it has all these tags."),
       tags("forbids", "Only while it has none of these."),
       tags("target_tags", "Only while its target has all these."),
       reference("resource", "resources", "The resource that `max_resource` is of."),
       percentage("max_resource", "100", "Only at this percentage of that, or less."),
       reference("item", "items", "What `fetch` goes for. Blank: anything that it has room for.")}};
}

Table modes() {
  return {"modes",
          "How a match is won.",
          1,
          {id(), required(choice("kind", {"last_team", "deathmatch", "waves"}, "See [Modes](../designers/modes.md).")),
           decimal("countdown", "3", between(0, 3600), "Seconds before play starts."),
           decimal("time_limit", "0", period, "Seconds of play. With 0, no limit."),
           whole("score_limit", "0", points, "The kills that win a deathmatch. With 0, no limit."),
           decimal("respawn", "0", period, "Seconds that the dead wait. With 0, they stay dead."),
           flag("friendly_fire", "Whether attacks hit their own team."),
           whole("wave_team", "0", team_number, "The team that waves are on."),
           decimal("wave_pause", "3", between(0, 3600), "Seconds from the end of one wave to the next.")}};
}

Table waves() {
  return {"waves",
          "Who comes in each wave of a `waves` mode.",
          0,
          {required(reference("mode", "modes", "The mode.")),
           required(whole("wave", "", between(1, 10'000), "Waves come from the lowest to the highest.")),
           required(reference("unit", "units", "Who comes.")), whole("count", "1", between(1, 10'000), "How many."),
           reference("ai", "ai", "What drives them. Blank: the unit's own.", {"simple"})}};
}

}  // namespace

std::vector<Table> match_tables() {
  return {arenas(), solids(), spawn_points(), patrol_stops(), ai(), ai_rules(), modes(), waves()};
}

}  // namespace riposte::pack::columns
