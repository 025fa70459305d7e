#include "pack/compile/linker.hpp"

#include <fmt/core.h>

#include "pack/diff/changes.hpp"
#include "pack/load/read_formulas.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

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

Names names_in_both(const Sheet& first, std::string_view column, const Sheet& second, std::string_view other_column) {
  std::vector<std::string> names = names_in(first.rows, column).all();
  const Names more = names_in(second.rows, other_column);
  names.insert(names.end(), more.all().begin(), more.all().end());
  return Names(std::move(names));
}

}  // namespace

Linker::Linker(const Pack& source, int rate)
    : pack(source),
      tick_rate(rate),
      buttons(names_of(button_uses(pack.sheets()))),
      slots(names_in(pack["states"].rows, "slot")),
      cues(names_in_both(pack["cues"], "name", pack["rule_acts"], "cue")),
      switches(switch_names(pack)),
      hit_effects(names_in_both(pack["hitboxes"], "effect", pack["projectiles"], "effect")),
      vocabulary(pack.sheets()),
      tracks(names_in(pack["track_keys"].rows, "track")),
      curves(names_in(pack["curve_keys"].rows, "curve")),
      ais(ai_names(pack)),
      cooldown_groups(names_in(pack["skills"].rows, "cooldown_group")),
      equip_slots(names_in(pack["items"].rows, "equip_slot")),
      settings{.table = &setting_keys()} {
  for (const Column& key : setting_keys().columns) settings.cells.emplace_back(pack.setting(key.name));
  formulas.emplace_back();
  Decimal buffer = settings.decimal("input_buffer");
  for (const Row& row : pack["transitions"].rows) buffer = std::max(buffer, row.decimal("buffer"));
  longest_buffer = sim::to_ticks(buffer, tick_rate);
}

sim::Tag Linker::tag_index(std::string_view name) const {
  return static_cast<sim::Tag>(vocabulary.index_of("tags", name).value_or(0));
}

sim::FormulaIndex Linker::formula_in(const Cell& cell) const {
  if (!is_formula(cell.column, cell.text)) return sim::FormulaIndex::none;
  // A row for many states is read once for each.
  const bool is_internal = cell.row.origin == nullptr;
  const auto known = is_internal ? compiled_.end() : compiled_.find({&cell.row, &cell.column});
  if (known != compiled_.end()) return known->second;
  FormulaRequest request = request_for(cell.row, cell.column, pack.sheets());
  request.is_internal = is_internal;
  if (is_internal) request.place.meanings = with::everything;
  sim::Formula& formula = formulas.emplace_back(compile_formula(request, vocabulary)->formula);
  formula.id = fmt::format("{}[{}].{}", cell.row.table->name, label_of(cell.row), cell.column.name);
  if (cell.column.type != Type::condition)
    std::tie(formula.least, formula.most) = std::tie(cell.column.least, cell.column.most);
  return compiled_[{&cell.row, &cell.column}] = static_cast<sim::FormulaIndex>(formulas.size() - 1);
}

std::vector<sim::SlottedSkill> Linker::slotted_skills(std::string_view table, std::string_view owner) const {
  auto skills = records_of<sim::SlottedSkill>(table, owner);
  std::erase_if(skills, [&](const sim::SlottedSkill& skill) { return number(skill.slot) == slots.all().size(); });
  return skills;
}

}  // namespace riposte::pack
