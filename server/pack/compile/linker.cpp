#include "pack/compile/linker.hpp"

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
      ais(ai_names(pack)),
      cooldown_groups(names_in(pack["skills"].rows, "cooldown_group")),
      equip_slots(names_in(pack["items"].rows, "equip_slot")),
      settings{.table = &setting_keys()} {
  for (const Column& key : setting_keys().columns) settings.cells.emplace_back(pack.setting(key.name));
  const std::vector<Row>& states = pack["states"].rows;
  for (std::size_t i = 0; i < states.size() && !pack["ai_rules"].rows.empty(); ++i) {
    for (const std::string& name : names_of_state(states[i]))
      states_by_name[name].push_back(static_cast<sim::StateIndex>(i));
  }
}

std::uint8_t Linker::tag_index(std::string_view name) const {
  const auto place = std::ranges::find(sim::built_in_tags, name) - sim::built_in_tags.begin();
  return static_cast<std::uint8_t>(place + (place == std::ssize(sim::built_in_tags) ? own_tags.index(name) : 0));
}

std::vector<sim::SlottedSkill> Linker::slotted_skills(std::string_view table, std::string_view owner) const {
  auto skills = records_of<sim::SlottedSkill>(table, owner);
  std::erase_if(skills, [&](const sim::SlottedSkill& skill) { return number(skill.slot) == slots.all().size(); });
  return skills;
}

}  // namespace riposte::pack
