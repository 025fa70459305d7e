#include "pack/tables.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/limits.hpp"

namespace riposte::pack {
namespace {

struct Range {
  Decimal least;
  Decimal most;
};

constexpr Range between(std::int64_t least, std::int64_t most) { return {Decimal::whole(least), Decimal::whole(most)}; }
constexpr Range positive_to(std::int64_t most) { return {Decimal{1}, Decimal::whole(most)}; }

// Together these ranges keep every product in the simulation from overflowing.
constexpr std::int64_t billion = 1'000'000'000;
constexpr Range points = between(0, billion);
constexpr Range signed_points = between(-billion, billion);
constexpr Range factor = between(0, 1000);
constexpr Range normalized = between(0, 1);
constexpr Range speed = between(0, 1000);
constexpr Range near_unit = between(-100, 100);
constexpr Range across_world = between(-sim::world_reach_metres, sim::world_reach_metres);

Column required(Column column) {
  column.required = true;
  return column;
}

Column text(std::string_view name, Type type, std::string_view about) {
  return {.name = name, .type = type, .about = about};
}

Column decimal(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {name, Type::decimal, false, fallback, range.least, range.most, {}, {}, about};
}

Column whole(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {name, Type::whole, false, fallback, range.least, range.most, {}, {}, about};
}

Column flag(std::string_view name, std::string_view about) {
  return {name, Type::flag, false, "0", {}, Decimal::whole(1), {}, {}, about};
}

Column reference(std::string_view name, std::string_view table, std::string_view about,
                 std::vector<std::string_view> words = {}, std::string_view fallback = {}) {
  return {name, Type::id, false, fallback, {}, {}, table, std::move(words), about};
}

Column choice(std::string_view name, std::vector<std::string_view> words, std::string_view about) {
  return {.name = name, .type = Type::choice, .words = std::move(words), .about = about};
}

Column id() { return required(text("id", Type::id, "What other rows call it.")); }
Column moveset() { return required(reference("moveset", "movesets", "The moveset.")); }
Column state() { return required(reference("state", "states", "The state.")); }
Column opens() { return decimal("opens", "0", normalized, "The normalized time at which the window opens."); }
Column closes() { return decimal("closes", "1", normalized, "The normalized time at which it closes."); }
Column coordinate(std::string_view name, std::string_view about) {
  return required(decimal(name, "", near_unit, about));
}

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
      {id(), required(whole("hp", "", between(1, billion), "Health when spawned.")),
       decimal("phy_atk", "0", points, "Physical attack."), decimal("phy_def", "0", signed_points, "Physical defence."),
       decimal("magic_atk", "0", points, "Magic attack."), decimal("magic_def", "0", signed_points, "Magic defence."),
       decimal("crit_rate", "0", between(0, 100), "The percentage of hits that are critical."),
       decimal("crit_multiplier", "1.5", factor, "What a critical hit's damage is multiplied by."),
       decimal("skill_speed", "1", positive_to(1000), "How fast states with a slot run."),
       decimal("move_speed", "5", speed, "Metres a second.")}};
}

Table units() {
  return {"units",
          "What can be spawned.",
          1,
          {id(), text("name", Type::text, "A name for players to see."),
           required(reference("attributes", "attributes", "Its numbers.")), moveset(),
           decimal("radius", "0.4", positive_to(50), "Of its capsule, in metres."),
           decimal("height", "1.8", positive_to(100), "Of its capsule overall: at least twice the radius.")}};
}

Table skills() {
  return {"skills",
          "What an attack does, apart from how it moves.",
          1,
          {id(), decimal("cooldown", "0", between(0, 86'400), "Seconds from one beginning to the next."),
           decimal("phy_damage", "0", signed_points, "Added to physical damage."),
           decimal("magic_damage", "0", points, "Added to magic damage. With 0 there is none."),
           decimal("atk_scale", "1", factor, "What the attacker's attack is multiplied by."),
           whole("hit_max", "", between(1, billion), "The most victims of one strike. Blank: no limit.")}};
}

Table unit_skills() {
  return {"unit_skills",
          "Units share a moveset, and fill its slots with their own skills.",
          2,
          {required(reference("unit", "units", "The unit.")), required(text("slot", Type::name, "The slot.")),
           required(reference("skill", "skills", "The skill in that slot."))}};
}

Table movesets() {
  return {"movesets",
          "State machines.",
          1,
          {id(), required(reference("initial", "states", "The state that a unit spawns in."))}};
}

Table states() {
  return {"states",
          "What a unit can be doing.",
          2,
          {moveset(), id(), required(decimal("duration", "", positive_to(3600), "Seconds, at speed 1.")),
           reference("on_end", "states", "What follows when its time reaches 1.", {"loop", "stay"}, "loop"),
           text("slot", Type::name, "The slot whose skill it uses."),
           text("groups", Type::names, "Groups that transitions can name as `@group`."),
           decimal("move", "0", between(0, 100), "The share of `move_speed` at which it steers."),
           decimal("turn", "0", between(0, 1'000'000), "Degrees a second that it turns toward the move input."),
           text("animation", Type::name, "For clients. Blank: the id.")}};
}

Table transitions() {
  return {"transitions",
          "The ways from one state to another.",
          0,
          {moveset(), required(reference("state", "states", "Where the row applies.", {"*", "@"})),
           required(text("trigger", Type::trigger, "What sets it off.")), opens(), closes(),
           required(reference("target", "states", "Where it leads.", {"stay"})),
           whole("priority", "0", signed_points, "The highest wins.")}};
}

Table windows() {
  return {"windows",
          "The parts of a state in which a unit is protected.",
          0,
          {moveset(), state(), required(choice("kind", {"guard", "invulnerable", "ghost"}, "What the window does.")),
           opens(), closes(), decimal("arc", "180", between(0, 360), "Degrees that a guard covers, in all.")}};
}

Table hitboxes() {
  return {"hitboxes",
          "The parts of a state in which a blade can hit.",
          0,
          {moveset(), state(), opens(), closes(), required(reference("track", "track_keys", "The blade's path.")),
           decimal("radius", "0.05", between(0, 100), "The blade's thickness from its axis, in metres."),
           whole("strike", "1", points, "Hitboxes of one strike touch a victim once between them."),
           decimal("damage_scale", "1", factor, "What its damage is multiplied by."),
           decimal("hit_stop", "0", between(0, 60), "Seconds for which a contact freezes both units."),
           decimal("launch", "0", speed, "Metres a second at which a launched victim rises.")}};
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

Table motions() {
  return {"motions",
          "Displacements that a state makes by itself, in the unit's own space.",
          0,
          {moveset(), state(), opens(), closes(), decimal("x", "0", across_world, "Metres to the right."),
           decimal("y", "0", across_world, "Metres up."), decimal("z", "0", across_world, "Metres ahead.")}};
}

Table cues() {
  return {"cues",
          "Named moments for clients: a sound, a trail, a camera shake.",
          0,
          {moveset(), state(), required(decimal("time", "", normalized, "The normalized time at which it fires.")),
           required(text("name", Type::name, "What clients are told.")),
           flag("always", "Whether it also fires when the state is left before then.")}};
}

}  // namespace

std::optional<std::size_t> Table::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

std::span<const Table> all_tables() {
  static const std::vector<Table> tables{settings(),   attributes(), units(),       skills(),  unit_skills(),
                                         movesets(),   states(),     transitions(), windows(), hitboxes(),
                                         track_keys(), motions(),    cues()};
  return tables;
}

const Table* find_table(std::string_view name) {
  const auto tables = all_tables();
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

const Table& setting_keys() {
  static const Table keys{
      .name = "settings",
      .columns = {
          decimal("input_buffer", "0.1", between(0, 60), "Seconds for which a press or a release stays usable."),
          whole("min_damage", "1", points, "The least damage of a hit."),
          decimal("gravity", "20", between(0, 1000), "Metres a second, each second."),
          reference("practice_unit", "units", "What a practice match gives its guests. Blank: the first unit by id."),
          reference("practice_opponent", "units", "What it sets against them. Blank: the same as `practice_unit`.")}};
  return keys;
}

std::span<const std::string_view> trigger_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"press", "release", "hold", "free", "land", "fall", "move", "stop", "death_front", "death_back", "launch_front",
       "launch_back", "hit_front", "hit_back", "recoil_front", "recoil_back", "guard_success"});
  return names;
}

}  // namespace riposte::pack
