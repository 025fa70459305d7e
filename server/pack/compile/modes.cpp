#include "core/enum_names.hpp"
#include "pack/compile/linker.hpp"
#include "pack/compile/mode_shorthand.hpp"
#include "pack/load/rule_rows.hpp"

namespace riposte::pack {
namespace {

sim::RuleAct act_of(const Linker& linker, const Row& row) {
  auto act = read_record<sim::RuleAct>(row, {&linker});
  const auto usual = needs_recipient(row, linker.pack.sheets()) ? sim::ActRecipient::source : sim::ActRecipient::none;
  act.recipient = enum_named<sim::ActRecipient>(row.text("recipient")).value_or(usual);
  return act;
}

template <class Value>
void add_once(std::vector<Value>& list, const Value& value) {
  if (value != Value{} && std::ranges::count(list, value) == 0) list.push_back(value);
}

/// Notes what the rules need of an arena. Their formulas are those from `first_formula` on.
void note_needs(const Linker& linker, std::size_t first_formula, sim::Mode& mode) {
  for (const sim::Rule& rule : mode.rules) {
    mode.occasions |= sim::bit_of(rule.occasion);
    if (subject_list_of(rule.occasion) == "zones") add_once(mode.zones, sim::ZoneIndex{rule.subject.value_or(0)});
    for (const sim::RuleAct& act : rule.acts) {
      add_once(mode.zones, act.zone);
      add_once(mode.routes, act.route);
    }
  }
  for (const sim::Formula& formula : std::span(linker.formulas).subspan(first_formula)) {
    for (const sim::Instruction& step : formula.code) {
      if (step.read == sim::Read::in_zone) add_once(mode.zones, sim::ZoneIndex{step.subject});
    }
  }
}

void add_rules(const Linker& linker, const Row& row, sim::Mode& mode) {
  const std::size_t first_formula = linker.formulas.size();
  for (const ImpliedRule& implied : implied_rules(row, linker.pack.sheets())) {
    sim::Rule& rule = mode.rules.emplace_back(read_record<sim::Rule>(implied.rule, {&linker}));
    rule.acts = {act_of(linker, implied.act)};
    rule.is_usual_ending = rule.occasion == sim::Occasion::time_up;
  }
  for (const Row& each : linker.pack["rules"].starting_with(mode.id)) {
    sim::Rule& rule = mode.rules.emplace_back(read_record<sim::Rule>(each, {&linker}));
    for (const Row* act : sorted_rows(linker.pack["rule_acts"].starting_with(mode.id, rule.id)))
      rule.acts.push_back(act_of(linker, *act));
  }
  std::ranges::stable_sort(mode.rules, {}, [](const sim::Rule& rule) {
    return std::tuple{rule.is_usual_ending, -rule.priority, rule.occasion};
  });
  note_needs(linker, first_formula, mode);
}

sim::Mode mode_of(const Linker& linker, const Row& row, const sim::Definitions& out) {
  auto mode = read_record<sim::Mode>(row, {&linker});
  for (sim::Squad& squad : linker.records_of<sim::Squad>("waves", mode.id)) {
    if (squad.ai == sim::AiIndex::none) squad.ai = out.unit_types[squad.type].ai;
    if (mode.waves.empty() || mode.waves.back().back().wave != squad.wave) mode.waves.emplace_back();
    mode.waves.back().push_back(squad);
  }
  add_rules(linker, row, mode);
  return mode;
}

}  // namespace

void compile_modes(const Linker& linker, sim::Definitions& out) {
  out.modes.emplace_back();
  for (const Row& row : linker.pack["modes"].rows) out.modes.push_back(mode_of(linker, row, out));
  out.loadouts.emplace_back();
  for (const Row& row : linker.pack["loadouts"].rows) {
    sim::Loadout& loadout = out.loadouts.emplace_back(read_record<sim::Loadout>(row, {&linker}));
    loadout.items = linker.records_of<sim::StartingItem>("loadout_items", loadout.id);
    loadout.skills = linker.slotted_skills("loadout_skills", loadout.id);
  }
}

}  // namespace riposte::pack
