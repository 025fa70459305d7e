#include "core/text.hpp"
#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

/// Low enough that a body can always stand on top of any solid.
constexpr Range altitude = between(-2000, 2000);

constexpr Meanings ai_meanings = with::two_units | with::threat;

Described arena() { return required(reference("arena", "arenas", "The arena.")); }
Described x(std::string_view about = "Metres.") { return decimal("x", "0", across_world, about).to(&Vec3::x); }
Described y() { return decimal("y", "0", altitude, "Metres.").to(&Vec3::y); }
Described z() { return decimal("z", "0", across_world, "Metres.").to(&Vec3::z); }
Described yaw() { return decimal("yaw", "0", between(-360, 360), "Degrees."); }
Described size(std::string_view name, std::int64_t most, std::string_view about) {
  return decimal(name, "1", {Decimal{10}, Decimal::whole(most)}, about);
}
Described button(std::string_view name, std::string_view about) { return text(name, Type::name, about); }

Rotation facing(const Cell& degrees) { return rotation(Angle::from(degrees.decimal())); }
Fixed gradient(const Cell& degrees) { return facing(degrees).sin / facing(degrees).cos; }

sim::Blocks blocks(const Cell& cell) {
  sim::Blocks mask = 0;
  for (const std::string_view word : words(cell.text))
    mask |= static_cast<sim::Blocks>(1 << number(enum_named<sim::Blocked>(word).value_or(sim::Blocked{})));
  return mask;
}

Angle wrapped_angle(const Cell& degrees) { return wrapped(Angle::from(degrees.decimal())); }
std::uint32_t route(const Cell& cell) { return cell.context.routes->ordinal(cell.text); }

std::vector<sim::StateIndex> states_named(const Cell& cell) {
  std::vector<sim::StateIndex> states;
  for (const std::uint32_t state : *cell.linker().vocabulary.states_named(cell.text))
    states.push_back(sim::StateIndex{state});
  return states;
}

Table arenas() {
  using T = sim::Arena;
  const std::vector<Column> columns{
      id().to(&T::id),
      flag("floor", "Whether the plane y = 0 is solid everywhere.", "1").to(&T::has_floor),
      decimal("kill_height", "-50", altitude,
              "A unit whose feet come down to this height dies. The default is lowered to 10 m under a deep level.")
          .to(&T::kill_height),
      option<sim::Plane>("plane", "For a side-scroller: the plane through the origin that play is held to.")
          .to(&T::plane),
      text("level", Type::name, "The mesh that `content level` has imported, by its hash. It takes the floor's place."),
      decimal("max_slope", "50", between(5, 80), "The steepest part of that which can be walked up, in degrees.")
          .to(&T::max_gradient, gradient),
      model("What clients draw in place of its level.")};
  return {"arenas", "Places to fight in.", 1, columns};
}

Table solids() {
  using T = sim::Solid;
  Described blocked = text("blocks", Type::names, "What it stops. Blades and blasts count as shots. Blank: all three.");
  blocked.words = words_from(sim::Blocked::bodies, sim::Blocked::sight);
  const auto travel = [](std::string_view name, Range range, Fixed Vec3::*part, std::string_view about) {
    return decimal(name, "0", range, about).to(part).in(&T::travel);
  };
  const std::vector<Column> columns{
      arena(),
      option<sim::SolidShape>("shape", "A ramp rises toward its own +z, at up to 45 degrees.").to(&T::shape),
      x("Metres, as are `y` and `z`: the middle of its underside."),
      y(),
      z(),
      yaw().to(&T::facing, facing),
      size("width", 8000, "Metres along its own x. A pillar's diameter.").to(&T::half_width, half),
      size("height", 1000, "Metres.").to(&T::height),
      size("depth", 8000, "Metres along its own z. A pillar has none.").to(&T::half_depth, half),
      std::move(blocked).to(&T::blocks, blocks),
      reference("variable", "variables",
                "A variable of the match that moves it as it goes from 0 to 1; or if it has no move, that removes it "
                "from 0.5 on."),
      travel("move_x", between(-1000, 1000), &Vec3::x, "Metres along the world's x, when that variable is 1."),
      travel("move_y", between(-500, 500), &Vec3::y, "Likewise."),
      travel("move_z", between(-1000, 1000), &Vec3::z, "Likewise."),
      node()};
  return with_parts({"solids", "What an arena is built of.", 0, columns}, &T::base);
}

Table spawn_points() {
  using T = sim::SpawnPoint;
  const std::vector<Column> columns{
      arena(),
      whole("team", "", team_number, "Whose it is. Blank: for teams that have none of their own.").to(&T::team),
      x(),
      y(),
      z(),
      yaw().to(&T::yaw, wrapped_angle),
      text("route", Type::name, "The patrol route of an AI that spawns here.").to(&T::route, route),
      node()};
  return with_parts({"spawn_points", "Where units that are given no position appear.", 0, columns}, &T::position);
}

Table patrol_stops() {
  using T = sim::PatrolStop;
  const std::vector<Column> columns{
      arena(),
      required(text("route", Type::name, "The route.")),
      required(whole("stop", "", points, "Stops are visited from the lowest to the highest.")).sorts(),
      x(),
      y(),
      z(),
      decimal("pause", "0", period, "Seconds that it waits here.").to(&T::pause, ticks),
      node()};
  return with_parts({"patrol_stops", "The routes that AI walks round and round while it has no enemy.", 3, columns},
                    &T::position);
}

Table zones() {
  using T = sim::ZoneShape;
  Described height = size("height", 4000, "Metres.");
  height.fallback = "3";
  const std::vector<Column> columns{
      arena(),
      required(text("zone", Type::name, "The zone. It is all of the arena's rows that have this name.")).to(&T::zone),
      option<sim::ZoneKind>("shape", "A cylinder stands upright.").to(&T::kind),
      x("Metres, as are `y` and `z`: the middle of its underside."),
      y(),
      z(),
      yaw().to(&T::facing, facing),
      size("width", 8000, "Metres along its own x. A cylinder's diameter.").to(&T::half_width, half),
      std::move(height).to(&T::height),
      size("depth", 8000, "Metres along its own z. A cylinder has none.").to(&T::half_depth, half),
      reference("scale", "variables", "A variable of the match that multiplies its width and its depth.").to(&T::scale),
      node()};
  return with_parts({"zones", "Named parts of an arena, for rules and formulas.", 0, columns}, &T::base);
}

Table ai() {
  using T = sim::AiProfile;
  const std::vector<Column> columns{
      id().to(&T::id),
      decimal("sight", "15", distance, "Metres.").to(&T::sight),
      decimal("field_of_view", "140", between(0, 360), "Degrees in all, until it is roused.")
          .to(&T::half_field, half_angle),
      decimal("hearing", "2", distance, "Metres within which it notices an enemy behind it too.").to(&T::hearing),
      flag("hunts", "Whether it knows of every enemy within `sight`, behind it or behind a wall.").to(&T::hunts),
      decimal("reaction", "0.2", moment, "Seconds from noticing an enemy, or an attack, to acting.")
          .to(&T::reaction, ticks),
      decimal("memory", "4", between(0, 3600), "Seconds that it chases a target which it cannot see.")
          .to(&T::memory, ticks),
      decimal("leash", "", distance, "Metres from its post at which it gives up and goes back. Blank: none.")
          .to(&T::leash),
      flag("retaliates", "Whether it turns on whoever strikes it.", "1").to(&T::retaliates),
      percentage("guard", "0", "The chance that it guards an attack.").to(&T::guard),
      percentage("dodge", "0", "That it dodges one.").to(&T::dodge),
      percentage("trade", "0", "That it attacks into one. The three add up to at most 100.").to(&T::trade),
      percentage("attack_first", "100", "That it attacks unprovoked, each time that it makes a plan.")
          .to(&T::attack_first),
      percentage("circle", "0", "That it circles rather than stands, when it does not attack.").to(&T::circle),
      percentage("combo", "0", "That it follows an attack with another, if the state has one.").to(&T::combo),
      decimal("attack_pause", "0.9", moment, "It waits from this many seconds to twice that between attacks.")
          .to(&T::attack_pause, ticks),
      decimal("spacing", "", distance,
              "Metres that it keeps from its target between attacks. Blank: its shortest range.")
          .to(&T::spacing),
      decimal("walk_pace", "0.4", normalized, "The length of its move input on patrol.").to(&T::walk_pace),
      text("attack_buttons", Type::names, "The buttons that it picks its attacks from. Blank: all that start one.")
          .to(&T::attack_buttons, button_mask),
      button("guard_button", "What it holds to guard.").to(&T::guard_button, button_mask),
      button("dodge_button", "What it taps to dodge.").to(&T::dodge_button, button_mask),
      button("notice_button", "What it taps on noticing an enemy.").to(&T::notice_button, button_mask),
      button("lose_button", "What it taps on losing one.").to(&T::lose_button, button_mask),
      percentage("lead", "100", "How much of its target's movement it allows for, when it aims and when it swings.")
          .to(&T::lead),
      decimal("pursuit", "5", moment, "Seconds after its target has harmed it for which its leash does not hold it.")
          .to(&T::pursuit, ticks),
      decimal("threat_time", "10", positive_to(3600), "Seconds in which the threat of an enemy fades by half.")
          .to(&T::threat_time, ticks),
      text("target_score", Type::formula,
           "It fights the enemy for which this is highest, and above 0. Blank: `(1 + threat) / distance`.")
          .varies(ai_meanings)
          .to(&T::target_score),
      decimal("target_margin", "100", between(0, 10'000),
              "The percentage by which another enemy's score must beat its target's.")
          .to(&T::target_margin)};
  return {"ai", "How a unit with no player behaves. Chances are percentages.", 1, columns};
}

Table ai_rules() {
  using T = sim::AiRule;
  Described target_state =
      text("target_state", Type::id, "Only while its target is in a state of this id or `@group`.");
  target_state.words = {"@"};
  const std::vector<Column> columns{
      required(reference("ai", "ai", "The AI.")),
      whole("priority", "0", signed_points, "The highest wins.").sorts().to(&T::priority),
      percentage("min_hp", "0", "Only at this percentage of its hp, or more.").to(&T::min_hp),
      percentage("max_hp", "100", "Only at this percentage, or less.").not_below("min_hp").to(&T::max_hp),
      decimal("min_distance", "0", distance, "Only with this many metres between the two bodies, or more.")
          .to(&T::min_distance),
      decimal("max_distance", "1000", distance, "Only with this many, or fewer.")
          .not_below("min_distance")
          .to(&T::max_distance),
      std::move(target_state).to(&T::target_states, states_named),
      text("ready", Type::name, "Only while it could begin its skill in this slot.").to(&T::ready),
      percentage("chance", "100", "Taken four times a second while the rest holds.").varies(ai_meanings).to(&T::chance),
      decimal("cooldown", "0", period, "Seconds before the rule can apply again.").to(&T::cooldown, ticks),
      flag("once", "Whether it applies only once in a life.").to(&T::once),
      required(choice<sim::AiAction>("action", "What it does.")).to(&T::action),
      button("button", "For `press` and `hold`, and for `fetch` if the pickup needs one.").to(&T::button, button_mask),
      decimal("duration", "0", moment, "Seconds for which it does nothing else.").to(&T::duration, ticks),
      reference("become", "ai", "The AI that it then changes to: a boss's next phase.").to(&T::become),
      required_tags("Only while it has all these tags."),
      forbidden_tags("Only while it has none of these."),
      tags("target_tags", "Only while its target has all these.").to(&T::target_tags, tag_set),
      reference("resource", "resources", "The resource that `max_resource` is of.").to(&T::resource),
      percentage("max_resource", "100", "Only at this percentage of that, or less.").to(&T::max_resource),
      reference("item", "items", "What `fetch` goes for. Blank: anything that it has room for.").to(&T::item),
      condition("Only while this holds.").varies(ai_meanings).to(&T::when),
      decimal("score", "1", signed_points,
              "Of the rules of one priority, the highest wins. With 0 or less, it does not apply.")
          .varies(ai_meanings)
          .to(&T::score)};
  return with_parts(
      {"ai_rules", "What an AI does before anything else in a fight, when all of a row's conditions hold.", 0, columns},
      &T::tags);
}

}  // namespace

std::vector<Table> match_tables() {
  return {arenas(), solids(), spawn_points(), patrol_stops(), zones(), ai(), ai_rules()};
}

}  // namespace riposte::pack::columns
