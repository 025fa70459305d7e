#include "pack/compile/compile.hpp"

#include "pack/compile/linker.hpp"

namespace riposte::pack {
namespace {

sim::Attributes attributes_of(const Linker& linker, const Row& row) {
  const auto per_tick_per_tick = [&](std::string_view column) {
    return row.has(column) ? std::optional(row.fixed(column) / (std::int64_t{linker.tick_rate} * linker.tick_rate))
                           : std::nullopt;
  };
  return {.hp = row.whole("hp"),
          .phy_atk = row.decimal("phy_atk"),
          .phy_def = row.decimal("phy_def"),
          .magic_atk = row.decimal("magic_atk"),
          .magic_def = row.decimal("magic_def"),
          .crit_rate = row.decimal("crit_rate"),
          .crit_multiplier = row.decimal("crit_multiplier"),
          .skill_speed = row.decimal("skill_speed"),
          .attack_speed = row.decimal("attack_speed"),
          .cast_speed = row.decimal("cast_speed"),
          .move_speed = row.decimal("move_speed"),
          .stride = row.fixed("move_speed") / linker.tick_rate,
          .acceleration = per_tick_per_tick("acceleration"),
          .air_acceleration = per_tick_per_tick(row.has("air_acceleration") ? "air_acceleration" : "acceleration"),
          .air_jumps = row.whole("air_jumps"),
          .poise = {row.whole("poise"), linker.ticks(row, "poise_recovery")},
          .guard = {row.whole("guard_points"), linker.ticks(row, "guard_recovery")},
          .mass = row.decimal("mass")};
}

sim::Supply supply_of(const Linker& linker, const Row& row) {
  const Row& resource = linker.row_of("resources", row.text("resource"));
  const auto own_or_shared = [&](std::string_view column) {
    return (row.has(column) ? row : resource).decimal(column);
  };
  const Decimal max = own_or_shared("max");
  return {linker.ordinal_of<sim::ResourceIndex>(row, "resource"),
          max,
          {divide_rounded(Wide{max.raw} * resource.decimal("start").raw, Decimal::whole(100).raw)},
          own_or_shared("regen"),
          linker.ticks(resource, "regen_delay")};
}

sim::UnitType unit_type_of(const Linker& linker, const Row& row) {
  const Row& moveset = linker.row_of("movesets", row.text("moveset"));
  const auto button = [&](std::string_view column) { return linker.buttons.bit(moveset.text(column)); };
  sim::UnitType type{
      .id = std::string(row.text("id")),
      .kind = row.choice<sim::UnitKind>("kind"),
      .attributes = attributes_of(linker, linker.row_of("attributes", row.text("attributes"))),
      .radius = row.fixed("radius"),
      .height = row.fixed("height"),
      .step_height = row.fixed("step_height"),
      .mantle_height = row.fixed("mantle_height"),
      .ai = linker.ai(row.text("ai")),
      .lock_on = {button("lock_button"), button("next_button"), button("previous_button"), moveset.fixed("lock_range")},
      .skills = linker.slotted_skills("unit_skills", row.text("id")),
      .movesets = {linker.initial_of(row, "moveset"), linker.initial_of(row, "layer_1"),
                   linker.initial_of(row, "layer_2")},
      .tags = linker.tags(row, "tags"),
      .passive = linker.ordinal_of<sim::EffectIndex>(row, "passive"),
      .inventory = row.whole("inventory")};
  for (const bool preferred : {true, false}) {
    for (const Row& start : linker.pack["unit_items"].starting_with(type.id)) {
      if (start.flag("preferred") == preferred)
        type.items.push_back({linker.ordinal_of<sim::ItemIndex>(start, "item"), start.whole("count")});
    }
  }
  for (const Row& supply : linker.pack["unit_resources"].starting_with(type.id))
    type.supplies.push_back(supply_of(linker, supply));
  for (const Row& growth : linker.pack["growth"].starting_with(row.text("attributes")))
    type.growth.push_back({growth.choice<sim::Stat>("attribute"), sim::Operation::add, growth.decimal("per_level")});
  return type;
}

}  // namespace

sim::Definitions compile(const Pack& pack, int tick_rate) {
  ensure(tick_rate >= sim::min_tick_rate && tick_rate <= sim::max_tick_rate, "the tick rate has been checked");
  const Linker linker(pack, tick_rate);
  const auto setting = [&](std::string_view key) { return linker.setting(key); };
  sim::Definitions out{.tick_rate = tick_rate,
                       .input_buffer = sim::to_ticks(setting("input_buffer"), tick_rate),
                       .min_damage = setting("min_damage").whole_part(),
                       .gravity = Fixed::from(setting("gravity")) / tick_rate,
                       .hold_time = sim::to_ticks(setting("hold_time"), tick_rate),
                       .combo_time = sim::to_ticks(setting("combo_time"), tick_rate),
                       .max_attackers = static_cast<std::int32_t>(setting("max_attackers").whole_part()),
                       .drop_time = sim::to_ticks(setting("drop_time"), tick_rate),
                       .max_rewind = sim::to_ticks(setting("max_rewind"), tick_rate),
                       .buttons = linker.buttons.all(),
                       .switches = linker.switches.all(),
                       .hit_effects = linker.hit_effects.all(),
                       .slots = linker.slots.all(),
                       .tags = {sim::built_in_tags.begin(), sim::built_in_tags.end()}};
  out.tags.insert(out.tags.end(), linker.own_tags.all().begin(), linker.own_tags.all().end());
  out.cues.assign(linker.cues.all().begin(), linker.cues.all().end());
  compile_movesets(linker, out);
  compile_abilities(linker, out);
  for (const Row& row : pack["units"].rows) out.unit_types.push_back(unit_type_of(linker, row));
  compile_matches(linker, out);
  return out;
}

}  // namespace riposte::pack
