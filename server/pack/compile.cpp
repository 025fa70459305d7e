#include "pack/compile.hpp"

#include "pack/linker.hpp"
#include "pack/readings.hpp"

namespace riposte::pack {
namespace {

Names button_names(const Pack& pack) {
  std::vector<std::string> names;
  for (const NameUse& use : button_uses(pack.sheets())) names.emplace_back(use.name);
  return Names(std::move(names));
}

Names switch_names(const Pack& pack) {
  std::vector<std::string> names;
  for (const Row& cue : pack["cues"].rows) {
    if (cue.text("switch") != "none") names.emplace_back(cue.text("name"));
  }
  return Names(std::move(names));
}

/// Every pack has the AI `simple`, whether or not it has a row of its own for it.
Names ai_names(const Pack& pack) {
  std::vector<std::string> names = names_in(pack["ai"].rows, "id").all();
  names.emplace_back("simple");
  return Names(std::move(names));
}

sim::Skill skill_of(const Linker& linker, const Row& row) {
  return {.id = std::string(row.text("id")),
          .cooldown = linker.ticks(row, "cooldown"),
          .phy_damage = row.decimal("phy_damage"),
          .magic_damage = row.decimal("magic_damage"),
          .atk_scale = row.decimal("atk_scale"),
          .hit_max = if_given(row, "hit_max", &Row::whole),
          .range = if_given(row, "range", &Row::fixed)};
}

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

sim::UnitType unit_type_of(const Linker& linker, const Row& row) {
  const Row& moveset = linker.row_of("movesets", row.text("moveset"));
  const auto button = [&](std::string_view column) { return linker.buttons.bit(moveset.text(column)); };
  sim::UnitType type{.id = std::string(row.text("id")),
                     .kind = row.choice<sim::UnitKind>("kind"),
                     .attributes = attributes_of(linker, linker.row_of("attributes", row.text("attributes"))),
                     .initial = linker.index_of<sim::StateIndex>("states", moveset.text("id"), moveset.text("initial")),
                     .radius = row.fixed("radius"),
                     .height = row.fixed("height"),
                     .step_height = row.fixed("step_height"),
                     .mantle_height = row.fixed("mantle_height"),
                     .ai = linker.ai(row.text("ai")),
                     .lock_on = {button("lock_button"), button("next_button"), button("previous_button"),
                                 moveset.fixed("lock_range")}};
  for (const Row& filled : linker.pack["unit_skills"].starting_with(type.id)) {
    if (!linker.slots.has(filled.text("slot"))) continue;
    const auto skill = linker.index_of<sim::SkillIndex>("skills", filled.text("skill"));
    const auto timer = std::ranges::find(type.skills, skill, &sim::SlottedSkill::skill) - type.skills.begin();
    type.skills.push_back(
        {linker.slots.index<sim::SlotIndex>(filled.text("slot")), skill, static_cast<std::uint8_t>(timer)});
  }
  return type;
}

}  // namespace

Names::Names(std::vector<std::string> names) : names_(std::move(names)) {
  std::ranges::sort(names_);
  names_.erase(std::ranges::unique(names_).begin(), names_.end());
}

Names names_in(std::span<const Row> rows, std::string_view column) {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    if (row.has(column)) names.emplace_back(row.text(column));
  }
  return Names(std::move(names));
}

Linker::Linker(const Pack& source, int rate)
    : pack(source),
      tick_rate(rate),
      buttons(button_names(pack)),
      slots(names_in(pack["states"].rows, "slot")),
      cues(names_in(pack["cues"].rows, "name")),
      switches(switch_names(pack)),
      effects(names_in(pack["hitboxes"].rows, "effect")),
      tracks(names_in(pack["track_keys"].rows, "track")),
      curves(names_in(pack["curve_keys"].rows, "curve")),
      ais(ai_names(pack)) {}

sim::Definitions compile(const Pack& pack, int tick_rate) {
  ensure(tick_rate >= sim::min_tick_rate && tick_rate <= sim::max_tick_rate, "the tick rate has been checked");
  const Linker linker(pack, tick_rate);
  const auto setting = [&](std::string_view key) { return parse_decimal(pack.setting(key)).value_or(Decimal{}); };
  sim::Definitions out{.tick_rate = tick_rate,
                       .input_buffer = sim::to_ticks(setting("input_buffer"), tick_rate),
                       .min_damage = setting("min_damage").whole_part(),
                       .gravity = Fixed::from(setting("gravity")) / tick_rate,
                       .hold_time = sim::to_ticks(setting("hold_time"), tick_rate),
                       .combo_time = sim::to_ticks(setting("combo_time"), tick_rate),
                       .max_attackers = static_cast<std::int32_t>(setting("max_attackers").whole_part()),
                       .buttons = linker.buttons.all(),
                       .switches = linker.switches.all(),
                       .effects = linker.effects.all()};
  out.cues.assign(linker.cues.all().begin(), linker.cues.all().end());
  compile_movesets(linker, out);
  for (const Row& row : pack["skills"].rows) out.skills.push_back(skill_of(linker, row));
  for (const Row& row : pack["units"].rows) out.unit_types.push_back(unit_type_of(linker, row));
  compile_matches(linker, out);
  return out;
}

}  // namespace riposte::pack
