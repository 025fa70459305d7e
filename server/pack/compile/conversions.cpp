#include "pack/compile/conversions.hpp"

#include "core/text.hpp"

namespace riposte::pack::columns {

void convert(const Cell& cell, sim::AiIndex& value) { value = sim::AiIndex{cell.linker().ais.ordinal(cell.text)}; }
void convert(const Cell& cell, sim::CueIndex& value) { value = cell.linker().cues.index<sim::CueIndex>(cell.text); }
void convert(const Cell& cell, sim::CurveIndex& value) {
  value = cell.linker().curves.index<sim::CurveIndex>(cell.text);
}
void convert(const Cell& cell, sim::TrackIndex& value) {
  value = cell.linker().tracks.index<sim::TrackIndex>(cell.text);
}

void convert(const Cell& cell, sim::SlotIndex& value) {
  const Names& slots = cell.linker().slots;
  value = static_cast<sim::SlotIndex>(slots.has(cell.text) ? slots.index(cell.text) : slots.all().size());
}

std::vector<std::string_view> damage_type_ids(const Pack& pack) {
  std::vector<std::string_view> ids{"physical", "magic"};
  for (const Row& row : pack["damage_types"].rows) {
    if (row.text("id") != ids[0] && row.text("id") != ids[1]) ids.push_back(row.text("id"));
  }
  return ids;
}

void convert(const Cell& cell, sim::DamageTypeIndex& value) {
  if (cell.column.type == Type::choice && cell.text == "none") return;
  const std::vector<std::string_view> ids = damage_type_ids(cell.linker().pack);
  value = static_cast<sim::DamageTypeIndex>(std::ranges::find(ids, cell.text) - ids.begin() + 1);
}

void convert(const Cell& cell, sim::ZoneIndex& value) {
  value = sim::ZoneIndex{cell.linker().vocabulary.zones().ordinal(cell.text)};
}

void convert(const Cell& cell, sim::PartIndex& value) {
  value = sim::PartIndex{cell.linker().vocabulary.parts().ordinal(cell.text)};
}

sim::Tags tag_set(const Cell& tags) {
  sim::Tags mask;
  for (const std::string_view name : words(tags.text)) mask.add(tags.linker().tag_index(name));
  return mask;
}

void modified_stat(const Cell& attribute, sim::Modifier& modifier) {
  modifier.stat = enum_named<sim::Stat>(attribute.text).value_or(sim::Stat{});
  modifier.own_stat = sim::StatIndex{attribute.linker().vocabulary.index_of("stats", attribute.text).value_or(0)};
}

sim::Buttons button_mask(const Cell& buttons) {
  const Names& names = buttons.linker().buttons;
  if (buttons.column.type == Type::name) return names.bit(buttons.text);
  sim::Buttons mask = 0;
  for (const std::string_view name : words(buttons.text)) mask |= names.bit(name);
  return mask;
}

sim::StateIndex initial_state(const Cell& moveset) {
  const Linker& linker = moveset.linker();
  return linker.index_of<sim::StateIndex>("states", moveset.text,
                                          linker.row_of("movesets", moveset.text).text("initial"));
}

sim::StateIndex state_in_moveset(const Cell& state) {
  return state.linker().index_of<sim::StateIndex>("states", state.row.text_at(0), state.text);
}

}  // namespace riposte::pack::columns
