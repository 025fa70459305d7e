#include "pack/compile/conversions.hpp"
#include "pack/load/read_formulas.hpp"

namespace riposte::pack {
namespace {

template <class Index, class Record>
void compile_list(const Linker& linker, std::string_view table, IndexedBy<Index, Record>& list) {
  list.emplace_back();
  for (const Row& row : linker.pack[table].rows) list.push_back(read_record<Record>(row, {&linker}));
}

bool has_once_per_cast(const std::vector<sim::EffectTrigger>& triggers) {
  return std::ranges::any_of(triggers, &sim::EffectTrigger::once_per_cast);
}

void link_variables(sim::Definitions& out) {
  for (std::uint32_t i = 0; i < out.variables.size(); ++i) {
    if (out.variables.at(i).follows != sim::VariableIndex::none)
      out.following_variables.push_back(sim::VariableIndex{i});
  }
  for (const sim::Arena& arena : out.arenas) {
    for (const sim::Solid& solid : arena.solids.all())
      out.variables[solid.variable].moves_solids = solid.variable != sim::VariableIndex::none;
  }
}

/// Notes which of the costlier mechanisms the pack uses.
void note_uses(sim::Definitions& out) {
  const auto reads_target = [&](sim::FormulaIndex when) { return out.formulas[when].reads_target; };
  for (const sim::Effect& effect : out.effects) {
    out.slows_time |= effect.slows_time || effect.action == sim::Action::slow_match;
    out.has_varying_modifiers |= effect.has_varying_modifiers;
    out.numbers_casts |= has_once_per_cast(effect.triggers);
  }
  for (const sim::UnitType& type : out.unit_types) {
    out.slows_time |= type.attributes.time_scale != Decimal::whole(1) ||
                      std::ranges::count(type.growth, sim::Stat::time_scale, &sim::Modifier::stat) > 0;
  }
  for (const sim::Skill& skill : out.skills) {
    out.numbers_casts |= has_once_per_cast(skill.effects);
    out.conditions_read_targets |= reads_target(skill.when);
  }
  for (const sim::State& state : out.states) {
    for (const std::vector<sim::Transition>* rows : {&state.inputs, &state.reactions}) {
      for (const sim::Transition& row : *rows) out.conditions_read_targets |= reads_target(row.conditions.when);
    }
  }
  for (const sim::Formula& formula : out.formulas) {
    for (const sim::Instruction& step : formula.code) {
      out.recalls_hits |=
          step.read == sim::Read::hit_taken || step.read == sim::Read::hit_crit || step.read == sim::Read::hit_part;
      if (step.read == sim::Read::stacks) out.effects.at(step.subject).is_counted = true;
    }
  }
}

}  // namespace

void compile_formulas(const Linker& linker, sim::Definitions& out) {
  compile_list(linker, "stats", out.stats);
  compile_list(linker, "variables", out.variables);
  compile_list(linker, "timers", out.timers);
  out.level_curves = level_curves_of(linker.pack.sheets());
  out.damage_types.emplace_back();
  for (const std::string_view id : columns::damage_type_ids(linker.pack)) {
    const Row* row = linker.vocabulary.row_of("damage_types", id);
    out.damage_types.push_back(row == nullptr ? sim::DamageType{std::string(id)}
                                              : read_record<sim::DamageType>(*row, {&linker}));
  }
  link_variables(out);
  out.formulas = linker.formulas;
  note_uses(out);
}

}  // namespace riposte::pack
