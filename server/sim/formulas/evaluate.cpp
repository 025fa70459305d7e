#include "sim/formulas/evaluate.hpp"

#include "sim/formulas/reads.hpp"

namespace riposte::sim {
namespace {

/// What most formulas read, which needs only the unit. False if the step reads anything else.
[[gnu::always_inline]] inline bool read_quickly(const Instruction& step, const Unit* unit, const Source* kept,
                                                Exact& operand) {
  const auto times = [&](Decimal value) {
    operand = Exact{value.raw} * step.factor;
    return true;
  };
  if (step.read == Read::constant) {
    operand = step.factor;
    return true;
  }
  if (unit == nullptr) return false;
  const Attributes& attributes = unit->attributes();
  const auto is_kept = [&] { return kept != nullptr && step.party == Party::source; };
  switch (step.read) {
    case Read::hp: return times(Decimal::whole(unit->hp));
    case Read::max_hp: return times(Decimal::whole(attributes.hp));
    case Read::phy_def: return times(attributes.phy_def);
    case Read::magic_def: return times(attributes.magic_def);
    case Read::level: return times(Decimal::whole(unit->level()));
    case Read::stat: return times(unit->derived.stats[step.subject - 1]);
    case Read::phy_atk: return times(is_kept() ? kept->phy_atk : attributes.phy_atk);
    case Read::magic_atk: return times(is_kept() ? kept->magic_atk : attributes.magic_atk);
    default: return false;
  }
}

/// Runs one formula. It keeps the value so far, which each instruction combines with one operand.
class Evaluator {
 public:
  Evaluator(const TickContext& ctx, const Formula& formula, const Situation& situation)
      : ctx_(ctx),
        formula_(formula),
        situation_(situation),
        units_{situation.units[0], situation.units[1], situation.units[2], situation.units[3]} {}

  Evaluation finish(Exact value) const { return {value, asked_of_no_one_ != nullptr, divided_by_zero_}; }

  [[gnu::always_inline]] Exact run(const Instruction* step, const Instruction* end, Exact value = 0) {
    Stack stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): only what is pushed is read.
    std::size_t depth = 0;
    for (; step < end; ++step) {
      Exact operand = 0;
      if (step->read == Read::stack) {
        operand = std::exchange(value, depth > 0 ? stack.at(--depth) : 0);
      } else {
        operand = operand_of(*step);
      }
      // These make up most of most formulas.
      if (step->op == Op::add) {
        value += operand;
      } else if (step->op <= Op::push) {
        if (step->op == Op::push && depth < stack_size) stack.set(depth++, value);
        value = operand;
        if (is_over_units(step->read)) step += step->subject;
      } else if (step->op < Op::skip) {
        value = combined(*step, value, operand);
      } else if (step->op == Op::skip || (value != 0) == (step->op == Op::skip_if_true)) {
        step += step->subject;
      }
    }
    return value;
  }

 private:
  /// Each level of nesting holds at most four values.
  static constexpr std::size_t stack_size = 128;

  /// In halves, since a processor stalls on reading whole what it has just written as two words.
  struct Stack {
    std::array<std::uint64_t, stack_size> lows;
    std::array<std::int64_t, stack_size> highs;

    Exact at(std::size_t place) const {
      return static_cast<Exact>(static_cast<UnsignedWide>(highs[place]) << 64 | lows[place]);
    }
    void set(std::size_t place, Exact value) {
      lows[place] = static_cast<std::uint64_t>(value);
      highs[place] = static_cast<std::int64_t>(value >> 64);
    }
  };

  [[gnu::always_inline]] Exact operand_of(const Instruction& step) {
    Exact operand = 0;
    return read_quickly(step, units_[number(step.party)], situation_.source, operand) ? operand : rare_operand(step);
  }

  [[gnu::noinline]] Exact rare_operand(const Instruction& step) {
    if (step.read == Read::amount) return situation_.amount;
    if (is_over_units(step.read)) return over_units(step);
    const Decimal value = is_of_unit(step.read) ? of_unit(step) : read_match(ctx_, formula_, step, situation_);
    return Exact{value.raw} * step.factor;
  }

  bool is_someone(std::size_t party) const {
    return units_.at(party) != nullptr || situation_.ids.at(party) != UnitId::none;
  }

  Decimal of_unit(const Instruction& step) {
    const std::size_t party = number(step.party);
    if (step.read == Read::exists) return truth(is_someone(party));
    const bool is_of_two = step.read >= Read::distance && step.read <= Read::threat;
    if (asked_of_no_one_ == nullptr && (!is_someone(party) || (is_of_two && !is_someone(step.subject))))
      asked_of_no_one_ = &step;
    const Unit* unit = units_.at(party);
    if (step.read < Read::exists)
      return unit == nullptr ? Decimal{}
                             : read_unit(ctx_, formula_, step, *unit, units_.at(is_of_two ? step.subject : 0));
    const bool is_kept = step.party == Party::source && situation_.source != nullptr;
    const Source numbers = is_kept           ? *situation_.source
                           : unit != nullptr ? source_of(*unit, ctx_.definitions)
                                             : Source{};
    switch (step.read) {
      case Read::team: return Decimal::whole(numbers.team);
      case Read::phy_atk: return numbers.phy_atk;
      case Read::magic_atk: return numbers.magic_atk;
      case Read::crit_rate: return numbers.crit_rate;
      default: return numbers.crit_multiplier;
    }
  }

  Exact over_units(const Instruction& step) {
    const Unit*& each = units_[number(Party::each)];
    const Unit* outer = each;
    std::vector<std::uint16_t>& teams = ctx_.scratch.rules.teams;
    teams.clear();
    Exact total = 0;
    ctx_.scratch.rules.work += std::ssize(ctx_.world.units) * std::int64_t{step.subject};
    for (const Unit& unit : ctx_.world.units) {
      if (!unit.alive() && step.read != Read::count_all) continue;
      each = &unit;
      const Exact value = run(&step + 1, &step + 1 + step.subject);
      total = saturated(total + value);
      if (value == 0 || step.read < Read::teams || (!teams.empty() && teams.back() == unit.team)) continue;
      teams.push_back(unit.team);
      if (step.read == Read::first_team) break;
    }
    each = outer;
    if (step.read < Read::teams) return total;
    if (step.read == Read::first_team) return Exact{teams.empty() ? -1 : teams.front()} * exact_one;
    std::ranges::sort(teams);
    return Exact{std::ranges::unique(teams).begin() - teams.begin()} * exact_one;
  }

  [[gnu::always_inline]] Exact combined(const Instruction& step, Exact value, Exact operand) {
    const auto as_number = [](bool holds) { return Exact{holds ? exact_one : 0}; };
    switch (step.op) {
      case Op::subtract: return value - operand;
      case Op::multiply: return exact_product(value, operand);
      case Op::divide:
      case Op::mod:
        divided_by_zero_ |= operand == 0;
        if (operand == 0) return 0;
        return step.op == Op::divide ? exact_quotient(value, operand) : exact_remainder(value, operand);
      case Op::min: return std::min(value, operand);
      case Op::max: return std::max(value, operand);
      case Op::less: return as_number(operand - value >= exact_slack);
      case Op::less_or_equal: return as_number(value - operand < exact_slack);
      case Op::greater: return as_number(value - operand >= exact_slack);
      case Op::greater_or_equal: return as_number(operand - value < exact_slack);
      case Op::equal: return as_number(size_of(value - operand) < exact_slack);
      case Op::unequal: return as_number(size_of(value - operand) >= exact_slack);
      case Op::not_: return as_number(value == 0);
      case Op::settle: return asked_of_no_one_ == nullptr ? value : settled(step, value);
      default: return changed(step, value);
    }
  }

  Exact settled(const Instruction& step, Exact value) {
    if (asked_of_no_one_ > &step || &step - asked_of_no_one_ > std::int64_t{step.subject}) return value;
    asked_of_no_one_ = nullptr;
    return 0;
  }

  [[gnu::noinline]] Exact changed(const Instruction& step, Exact value) const {
    switch (step.op) {
      case Op::negate: return -value;
      case Op::abs: return size_of(value);
      case Op::floor: return exact_floor(value);
      case Op::ceil: return -exact_floor(-value);
      case Op::round: return exact_round(value);
      case Op::curve: return value_at(ctx_.definitions.level_curves[step.subject], value);
      default: return to_exact(read_team(ctx_, step, value));
    }
  }

  const TickContext& ctx_;
  const Formula& formula_;
  const Situation& situation_;
  std::array<const Unit*, party_count> units_;
  const Instruction* asked_of_no_one_ = nullptr;  ///< The first that has.
  bool divided_by_zero_ = false;
};

[[gnu::noinline]] void note_division_by_zero(const TickContext& ctx, FormulaIndex formula, const Unit* source) {
  auto& noted = ctx.scratch.divisions_by_zero;
  if (std::ranges::count(noted, formula, &std::pair<FormulaIndex, UnitId>::first) == 0)
    noted.emplace_back(formula, source == nullptr ? UnitId::none : source->id);
}

[[gnu::noinline]] Evaluation run_rest(const TickContext& ctx, const Formula& formula, const Instruction* step,
                                      const Instruction* end, const Situation& situation, Exact so_far) {
  Evaluator evaluator(ctx, formula, situation);
  return evaluator.finish(evaluator.run(step, end, so_far));
}

/// A formula often is a weighted sum, or starts with one. That needs no stack, and no operator to be chosen.
[[gnu::always_inline]] inline Evaluation run_all(const TickContext& ctx, const Formula& formula,
                                                 std::span<const Instruction> code, const Situation& situation) {
  const Instruction* end = code.data() + code.size();
  Exact sum = 0;
  Op summing = Op::load;
  for (const Instruction* step = code.data(); step != end; ++step, summing = Op::add) {
    Exact term = 0;
    if (step->op != summing || !read_quickly(*step, situation.units[number(step->party)], situation.source, term))
      return run_rest(ctx, formula, step, end, situation, sum);
    sum += term;
  }
  return {sum};
}

[[gnu::always_inline]] inline Evaluation run_and_note(const TickContext& ctx, FormulaIndex formula,
                                                      const Situation& situation) {
  const Formula& compiled = ctx.definitions.formulas[formula];
  ctx.scratch.rules.work += std::ssize(compiled.code);
  const Evaluation found = run_all(ctx, compiled, compiled.code, situation);
  if (found.divided_by_zero) note_division_by_zero(ctx, formula, situation.units[0]);
  return found;
}

[[gnu::noinline]] void add_line(Working& working, const TickContext& ctx, const Formula& formula,
                                const Situation& situation, std::string_view label, Decimal result) {
  working.push_back(explain(ctx, formula, situation, label, to_string(result)));
}

}  // namespace

Evaluation run_code(const TickContext& ctx, const Formula& formula, std::span<const Instruction> code,
                    const Situation& situation) {
  return run_all(ctx, formula, code, situation);
}

Evaluation evaluate(const TickContext& ctx, FormulaIndex formula, const Situation& situation) {
  return run_and_note(ctx, formula, situation);
}

Decimal number_of(const TickContext& ctx, FormulaIndex formula, const Situation& situation, Working* working,
                  std::string_view label) {
  const Formula& compiled = ctx.definitions.formulas[formula];
  const Decimal result = result_of(compiled, run_and_note(ctx, formula, situation).value);
  if (working != nullptr) add_line(*working, ctx, compiled, situation, label, result);
  return result;
}

std::string explain(const TickContext& ctx, const Formula& formula, const Situation& situation, std::string_view label,
                    const std::string& result) {
  // Explaining must not use up the work that rules are allowed.
  const std::int64_t work = ctx.scratch.rules.work;
  std::string line = std::string(label) + " = " + formula.text + " = " + result;
  const char* joint = ", where ";
  for (const Term& term : formula.terms) {
    if (term.name == formula.text) continue;
    const Exact value = run_code(ctx, formula, term.code, situation).value;
    line.append(std::exchange(joint, ", ")).append(term.name).append(" = ");
    line += term.is_truth ? (value != 0 ? "true" : "false") : to_string(to_decimal(value));
  }
  ctx.scratch.rules.work = work;
  return line;
}

}  // namespace riposte::sim
