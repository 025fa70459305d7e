#include <map>

#include "core/text.hpp"
#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

sim::Arena arena_of(const Linker& linker, const Row& row) {
  const std::string_view id = row.text("id");
  sim::Arena arena = terrain_of(linker.pack.sheets(), row);
  const Names routes = names_in(linker.pack["patrol_stops"].starting_with(id), "route");
  for (const std::string& name : routes.all()) {
    sim::Route& route = arena.routes.emplace_back(sim::Route{.id = name});
    for (const Row* stop : ordered_by("stop", linker.pack["patrol_stops"].starting_with(id, name))) {
      route.stops.push_back({point_of(*stop), linker.ticks(*stop, "pause")});
    }
  }
  for (const Row& point : linker.pack["spawn_points"].starting_with(id)) {
    arena.spawn_points.push_back(
        {point.has("team") ? std::optional(static_cast<std::uint16_t>(point.whole("team"))) : std::nullopt,
         point_of(point), wrapped(Angle::from(point.decimal("yaw"))), routes.ordinal(point.text("route"))});
  }
  for (const Row& spot : linker.pack["pickups"].starting_with(id)) {
    arena.pickups.push_back({linker.ordinal_of<sim::ItemIndex>(spot, "item"), spot.whole("count"), point_of(spot),
                             spot.fixed("radius"), spot.choice<sim::Taking>("taken_by"),
                             linker.ticks(spot, "respawn")});
  }
  return arena;
}

/// By each id and `@group`, whatever the moveset.
using StatesByName = std::map<std::string, std::vector<sim::StateIndex>, std::less<>>;

sim::AiRule rule_of(const Linker& linker, const Row& row, const StatesByName& states) {
  const auto named = states.find(row.text("target_state"));
  return {
      .min_hp = row.decimal("min_hp"),
      .max_hp = row.decimal("max_hp"),
      .min_distance = row.fixed("min_distance"),
      .max_distance = row.fixed("max_distance"),
      .target_states = named == states.end() ? std::vector<sim::StateIndex>() : named->second,
      .ready = row.has("ready") ? std::optional(linker.slots.index<sim::SlotIndex>(row.text("ready"))) : std::nullopt,
      .chance = row.decimal("chance"),
      .cooldown = linker.ticks(row, "cooldown"),
      .once = row.flag("once"),
      .action = row.choice<sim::AiAction>("action"),
      .button = linker.buttons.bit(row.text("button")),
      .duration = linker.ticks(row, "duration"),
      .become = linker.ai(row.text("become")),
      .tags = linker.tag_test(row),
      .target_tags = linker.tags(row, "target_tags"),
      .resource = linker.ordinal_of<sim::ResourceIndex>(row, "resource"),
      .max_resource = row.decimal("max_resource"),
      .item = linker.ordinal_of<sim::ItemIndex>(row, "item")};
}

sim::AiProfile ai_of(const Linker& linker, const Row& row, const StatesByName& states) {
  const auto button = [&](std::string_view column) { return linker.buttons.bit(row.text(column)); };
  sim::AiProfile ai{.id = std::string(row.text("id")),
                    .sight = row.fixed("sight"),
                    .half_field = Angle::from(row.decimal("field_of_view")) / 2,
                    .hearing = row.fixed("hearing"),
                    .hunts = row.flag("hunts"),
                    .reaction = linker.ticks(row, "reaction"),
                    .memory = linker.ticks(row, "memory"),
                    .leash = if_given(row, "leash", &Row::fixed),
                    .retaliates = row.flag("retaliates"),
                    .guard = row.decimal("guard"),
                    .dodge = row.decimal("dodge"),
                    .trade = row.decimal("trade"),
                    .attack_first = row.decimal("attack_first"),
                    .circle = row.decimal("circle"),
                    .combo = row.decimal("combo"),
                    .attack_pause = linker.ticks(row, "attack_pause"),
                    .spacing = if_given(row, "spacing", &Row::fixed),
                    .walk_pace = row.fixed("walk_pace"),
                    .attack_buttons = row.has("attack_buttons") ? 0 : ~sim::Buttons{0},
                    .guard_button = button("guard_button"),
                    .dodge_button = button("dodge_button"),
                    .notice_button = button("notice_button"),
                    .lose_button = button("lose_button")};
  for (const std::string_view name : words(row.text("attack_buttons"))) ai.attack_buttons |= linker.buttons.bit(name);
  std::vector<const Row*> rules = ordered_by("priority", linker.pack["ai_rules"].starting_with(ai.id));
  std::ranges::reverse(rules);
  for (const Row* rule : rules) ai.rules.push_back(rule_of(linker, *rule, states));
  return ai;
}

/// What a pack gets if it has no row for `simple`: the defaults, but for these.
Row simple_ai(const Table& table) {
  Row row{.table = &table, .cells = std::vector<std::string>(table.columns.size())};
  for (const auto& [column, text] : {std::pair{"id", "simple"}, {"sight", "30"}, {"hunts", "1"}, {"reaction", "0"}}) {
    row.cells.at(table.find(column).value_or(0)) = text;
  }
  return row;
}

void compile_ais(const Linker& linker, sim::Definitions& out) {
  StatesByName states;
  const std::vector<Row>& state_rows = linker.pack["states"].rows;
  for (std::size_t i = 0; i < state_rows.size() && !linker.pack["ai_rules"].rows.empty(); ++i) {
    for (const std::string& name : names_of_state(state_rows[i]))
      states[name].push_back(static_cast<sim::StateIndex>(i));
  }
  const Sheet& sheet = linker.pack["ai"];
  out.ais.emplace_back();
  for (const std::string& id : linker.ais.all()) {
    const auto rows = sheet.starting_with(id);
    out.ais.push_back(ai_of(linker, rows.empty() ? simple_ai(*sheet.table) : rows.front(), states));
  }
}

sim::Mode mode_of(const Linker& linker, const Row& row, const sim::Definitions& out) {
  sim::Mode mode{.id = std::string(row.text("id")),
                 .kind = row.choice<sim::ModeKind>("kind"),
                 .countdown = linker.ticks(row, "countdown"),
                 .time_limit = linker.ticks(row, "time_limit"),
                 .score_limit = row.whole("score_limit"),
                 .respawn = linker.ticks(row, "respawn"),
                 .friendly_fire = row.flag("friendly_fire"),
                 .wave_team = static_cast<std::uint16_t>(row.whole("wave_team")),
                 .wave_pause = linker.ticks(row, "wave_pause")};
  std::int32_t last_wave = 0;
  for (const Row* squad : ordered_by("wave", linker.pack["waves"].starting_with(mode.id))) {
    if (std::exchange(last_wave, squad->whole("wave")) != squad->whole("wave")) mode.waves.emplace_back();
    const auto type = linker.index_of<sim::UnitTypeIndex>("units", squad->text("unit"));
    mode.waves.back().push_back(
        {type, squad->has("ai") ? linker.ai(squad->text("ai")) : out.unit_types[type].ai, squad->whole("count")});
  }
  return mode;
}

}  // namespace

void compile_matches(const Linker& linker, sim::Definitions& out) {
  out.arenas.emplace_back();
  for (const Row& row : linker.pack["arenas"].rows) out.arenas.push_back(arena_of(linker, row));
  compile_ais(linker, out);
  out.modes.emplace_back();
  for (const Row& row : linker.pack["modes"].rows) out.modes.push_back(mode_of(linker, row, out));
}

}  // namespace riposte::pack
