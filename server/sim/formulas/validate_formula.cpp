#include "sim/formulas/validate_formula.hpp"

namespace riposte::sim {
namespace {

/// How many values the subject of an instruction's read may have.
std::uint64_t subjects_of(Read read, const Formula& formula, const Definitions& definitions) {
  switch (read) {
    case Read::attribute: return stat_count;
    case Read::stat: return definitions.stats.size();
    case Read::unit_variable:
    case Read::variable: return definitions.variables.size();
    case Read::cooldown: return definitions.skills.size();
    case Read::distance:
    case Read::bearing: return party_count;
    case Read::state:
    case Read::skill: return formula.sets.size();
    default: return std::uint64_t{1} << 32;
  }
}

bool is_safe(std::span<const Instruction> code, bool is_nested, const Formula& formula,
             const Definitions& definitions) {
  for (; !code.empty(); code = code.subspan(1)) {
    const Instruction& step = code.front();
    const std::int64_t most = step.read == Read::constant ? most_constant : most_factor;
    if (step.factor < -most || step.factor > most || step.subject >= subjects_of(step.read, formula, definitions) ||
        (step.read == Read::stat && step.subject == 0) ||
        (step.op == Op::curve && step.subject >= definitions.level_curves.size()) ||
        (step.op == Op::team_variable && step.subject >= definitions.variables.size()) ||
        (step.op >= Op::skip && step.subject >= code.size()))
      return false;
    if (is_over_units(step.read) && (is_nested || step.op > Op::push || step.subject >= code.size() ||
                                     !is_safe(code.subspan(1, step.subject), true, formula, definitions)))
      return false;
  }
  return true;
}

}  // namespace

bool is_safe_to_run(const Formula& formula, const Definitions& definitions) {
  return formula.code.size() <= max_formula_steps && is_safe(formula.code, false, formula, definitions) &&
         std::ranges::all_of(formula.terms,
                             [&](const Term& term) { return is_safe(term.code, false, formula, definitions); });
}

}  // namespace riposte::sim
