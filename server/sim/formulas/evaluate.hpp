#pragma once

#include "sim/formulas/arithmetic.hpp"
#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// What a formula's names stand for.
struct Situation {
  std::array<const Unit*, party_count> units{};  ///< By Party. Null for no one, and for a unit that has left.
  std::array<UnitId, party_count> ids{};         ///< Of any that has left. It reads as 0, but it is someone.
  const Source* source = nullptr;                ///< If so, the source's team, attack and crit are those kept here.
  Hit hit;
  Exact amount = 0;
  std::int32_t team = -1;

  void set(Party party, const World& world, UnitId id) {
    ids.at(number(party)) = id;
    units.at(number(party)) = id == UnitId::none ? nullptr : world.find_even_retired(id);
  }
};

/// For a unit that acts by itself, perhaps with a skill.
inline Situation situation_of(const Unit& source, const Unit* target = nullptr, SkillIndex skill = {},
                              std::int32_t level = 0) {
  return {.units = {&source, target}, .hit = {.skill = skill, .level = level}};
}

/// For something that has left its source. `source` must outlive it.
inline Situation situation_of(const World& world, const Source& source, UnitId target, const Hit& hit) {
  Situation situation{.source = &source, .hit = hit};
  situation.set(Party::source, world, source.unit);
  situation.set(Party::target, world, target);
  return situation;
}

struct Evaluation {
  Exact value = 0;
  bool asked_of_no_one = false;  ///< It read something of a unit that there is not, as 0.
  bool divided_by_zero = false;  ///< The quotient was 0.
};

/// It reports nothing. `code` is that of `formula`, or of one of its terms.
Evaluation run_code(const TickContext& ctx, const Formula& formula, std::span<const Instruction> code,
                    const Situation& situation);

/// A division by zero is noted, for an event at the end of the tick.
Evaluation evaluate(const TickContext& ctx, FormulaIndex formula, const Situation& situation);

/// To four places, and cut to the range of the formula's column.
inline Decimal result_of(const Formula& formula, Exact value) {
  return std::min(std::max(to_decimal(value), formula.least), formula.most);
}

/// If there is a `working`, it adds a line that starts with `label`.
Decimal number_of(const TickContext& ctx, FormulaIndex formula, const Situation& situation, Working* working = nullptr,
                  std::string_view label = {});

/// `make_situation` is called only for a formula.
template <class MakeSituation>
Decimal number_of(const TickContext& ctx, const Amount& amount, const MakeSituation& make_situation,
                  Working* working = nullptr, std::string_view label = {}) {
  return amount.varies() ? number_of(ctx, amount.formula, make_situation(), working, label) : amount.value;
}

/// A blank condition holds. One that asks something of a unit that there is not does not.
inline bool condition_holds(const TickContext& ctx, FormulaIndex when, const Situation& situation) {
  if (when == FormulaIndex::none) return true;
  const Evaluation found = evaluate(ctx, when, situation);
  return found.value != 0 && !found.asked_of_no_one;
}

/// Such as `armour = 2 * target.level = 6, where target.level = 3`.
std::string explain(const TickContext& ctx, const Formula& formula, const Situation& situation, std::string_view label,
                    const std::string& result);

}  // namespace riposte::sim
