#include "pack/compile/linker.hpp"

#include "core/text.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

Names names_of(const std::vector<NameUse>& uses) {
  std::vector<std::string> names;
  names.reserve(uses.size());
  for (const NameUse& use : uses) names.emplace_back(use.name);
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

Names hit_effect_names(const Pack& pack) {
  std::vector<std::string> names = names_in(pack["hitboxes"].rows, "effect").all();
  const Names more = names_in(pack["projectiles"].rows, "effect");
  names.insert(names.end(), more.all().begin(), more.all().end());
  return Names(std::move(names));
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
      buttons(names_of(button_uses(pack.sheets()))),
      slots(names_in(pack["states"].rows, "slot")),
      cues(names_in(pack["cues"].rows, "name")),
      switches(switch_names(pack)),
      hit_effects(hit_effect_names(pack)),
      own_tags(names_of(tag_grants(pack.sheets()))),
      tracks(names_in(pack["track_keys"].rows, "track")),
      curves(names_in(pack["curve_keys"].rows, "curve")),
      ais(ai_names(pack)) {}

std::uint8_t Linker::tag_index(std::string_view name) const {
  const auto place = std::ranges::find(sim::built_in_tags, name) - sim::built_in_tags.begin();
  return static_cast<std::uint8_t>(place + (place == std::ssize(sim::built_in_tags) ? own_tags.index(name) : 0));
}

sim::Tags Linker::tags(const Row& row, std::string_view column) const {
  sim::Tags mask = 0;
  for (const std::string_view name : words(row.text(column))) mask |= sim::Tags{1} << tag_index(name);
  return mask;
}

std::optional<sim::StateIndex> Linker::initial_of(const Row& row, std::string_view column) const {
  if (!row.has(column)) return std::nullopt;
  return index_of<sim::StateIndex>("states", row.text(column), row_of("movesets", row.text(column)).text("initial"));
}

std::vector<sim::SlottedSkill> Linker::slotted_skills(std::string_view table, std::string_view owner) const {
  std::vector<sim::SlottedSkill> skills;
  for (const Row& row : pack[table].starting_with(owner)) {
    if (!slots.has(row.text("slot"))) continue;
    skills.push_back(
        {slots.index<sim::SlotIndex>(row.text("slot")), ordinal_of<sim::SkillIndex>(row, "skill"), row.whole("level")});
  }
  return skills;
}

sim::Blow Linker::blow_of(const Row& row) const {
  return {.damage_scale = row.decimal("damage_scale"),
          .effect = hit_effects.ordinal(row.text("effect")),
          .hit_stop = hit_stop_of(row, "hit_stop"),
          .guard_stop = hit_stop_of(row, row.has("guard_stop") ? "guard_stop" : "hit_stop"),
          .launch = row.fixed("launch"),
          .knockdown = row.flag("knockdown"),
          .turns_victim = row.flag("turns_victim"),
          .unblockable = row.flag("unblockable"),
          .chip = row.decimal("chip"),
          .poise_damage = if_given(row, "poise_damage", &Row::whole),
          .guard_damage = if_given(row, "guard_damage", &Row::whole),
          .knockback = row.fixed("knockback"),
          .guard_knockback = row.fixed("guard_knockback"),
          .knockback_ticks = ticks(row, "knockback_time")};
}

}  // namespace riposte::pack
