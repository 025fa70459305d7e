#include "pack/formula/compile_formula.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/formula/compiler.hpp"
#include "sim/formulas/arithmetic.hpp"

namespace riposte::pack {
namespace {

/// What a designer would want to be told of a name that has no meaning where it stands.
const char* reason_for(Meanings lacking, Meanings meanings) {
  if (meanings == 0)
    return "this column is worked out once, when the pack loads, so it takes only numbers and constants";
  if ((lacking & with::each) != 0)
    return "it is for count, sum, teams and first_team, and acts whose recipient is each";
  if ((lacking & with::counts) != 0) return "it is only for the rules of a mode, and for loadouts";
  if ((lacking & with::threat) != 0) return "it is only for the tables ai and ai_rules";
  if ((lacking & with::fall) != 0) return "it is only for the column fall_damage";
  if ((lacking & with::source) != 0) return "there is no source";
  if ((lacking & with::target) != 0) return "there is no target";
  if ((lacking & with::other) != 0) return "it is only for what an effect works out as it is applied";
  if ((lacking & with::amount) != 0) return "it is only for the formula of a damage type";
  if ((lacking & with::team) != 0) return "it is only for rules on score and change";
  if ((lacking & with::skill) != 0) return "there is no skill";
  return (meanings & with::crit) != 0 ? "that is not known yet" : "there is no hit";
}

}  // namespace

Result<CompiledFormula, FormulaFault> FormulaCompiler::compile() {
  out_.type = emit_text(request_.text);
  if (fault_) return *std::move(fault_);
  if (request_.type && request_.type != out_.type) {
    return FormulaFault{out_.type == ValueType::truth
                            ? "is true or false, where a number is needed; write if(condition, 1, 0)"
                            : "is a number, where a condition is needed; compare it, as in x > 0"};
  }
  sim::Formula& formula = out_.formula;
  formula.text = request_.text;
  formula.most = sim::to_decimal(sim::most_exact);
  formula.least = {-formula.most.raw};
  formula.reads_target = (out_.needs & with::target) != 0;
  return std::move(out_);
}

void FormulaCompiler::add_read(sim::Read read, sim::Party party, std::uint32_t subject) {
  add({sim::Op::load, read, party, subject, Decimal::scale});
}

/// Its code starts at `first`.
void FormulaCompiler::add_term(const Node& node, std::size_t first, ValueType type) {
  std::vector<sim::Instruction>& code = out_.formula.code;
  std::vector<sim::Term>& terms = out_.formula.terms;
  if (is_over_units_ || fault_) return;
  std::string name(text_.substr(node.first, node.end - node.first));
  if (const auto* given = request_.given; given != nullptr && given->contains(name)) {
    code.resize(first);
    add({.factor = static_cast<std::int64_t>(given->at(name))});
  }
  if (std::ranges::count(terms, name, &sim::Term::name) == 0)
    terms.push_back(
        {std::move(name), {code.begin() + static_cast<std::ptrdiff_t>(first), code.end()}, type == ValueType::truth});
}

void FormulaCompiler::need(Meanings meanings, const Node& node) {
  out_.needs |= meanings;
  if (const Meanings lacking = meanings & ~meanings_; lacking != 0)
    fail(node, fmt::format("which has no meaning here: {}", reason_for(lacking, request_.place.meanings)));
}

std::string FormulaCompiler::shown(const Node& node) const {
  return in_quotes(text_.substr(node.first, node.end - node.first));
}

ValueType FormulaCompiler::fail(const Node& node, const std::string& fault, std::string suggestion) {
  if (!fault_)
    fault_ = {fmt::format("has {}{}, {}", shown(node), at_position(text_, node.first), fault), std::move(suggestion)};
  return ValueType::number;
}

ValueType FormulaCompiler::fail_unknown(const Node& node, const std::string& what,
                                        const std::vector<std::string_view>& names) {
  if (fault_) return ValueType::number;
  const bool searches = !request_.may_search || request_.may_search(names.size());
  fault_ = {fmt::format("has {}{}, which is not {}", in_quotes(node.text), at_position(text_, node.at), what),
            searches ? std::string(nearest_name(node.text, names)) : ""};
  // A cell of one word was more likely meant as a number.
  if (trimmed(request_.text) == node.text)
    fault_->message =
        "is not " +
        std::string(request_.type == ValueType::number && !what.starts_with("a number") ? "a number, " : "") + what;
  if (vocabulary_.is_incomplete()) fault_ = FormulaFault{};
  return ValueType::number;
}

Result<CompiledFormula, FormulaFault> compile_formula(const FormulaRequest& request, const Vocabulary& vocabulary) {
  return FormulaCompiler(request, vocabulary).compile();
}

}  // namespace riposte::pack
