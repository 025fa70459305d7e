#include <fmt/core.h>

#include "pack/formula/compiler.hpp"

namespace riposte::pack {
namespace {

using sim::Op;
using sim::Read;

/// Values that may wait on the evaluator's stack.
constexpr std::size_t deepest_stack = 100;

Op op_of(std::string_view sign) {
  constexpr auto ops = std::to_array<std::pair<std::string_view, Op>>({{"+", Op::add},
                                                                       {"-", Op::subtract},
                                                                       {"*", Op::multiply},
                                                                       {"/", Op::divide},
                                                                       {"<", Op::less},
                                                                       {"<=", Op::less_or_equal},
                                                                       {">", Op::greater},
                                                                       {">=", Op::greater_or_equal},
                                                                       {"==", Op::equal},
                                                                       {"!=", Op::unequal}});
  return std::ranges::find(ops, sign, &std::pair<std::string_view, Op>::first)->second;
}

}  // namespace

ValueType FormulaCompiler::emit_text(std::string_view text) {
  const Result<Node, FormulaFault> parsed = parse_formula(text);
  const std::string_view outer = std::exchange(text_, text);
  if (!parsed && !fault_) fault_ = parsed.error();
  const ValueType type = parsed ? emit(*parsed) : ValueType::number;
  text_ = outer;
  return type;
}

ValueType FormulaCompiler::emit(const Node& node) {
  if (fault_) return ValueType::number;
  const std::size_t first = out_.formula.code.size();
  const Meanings needed = out_.needs;
  ValueType type = ValueType::truth;
  switch (node.kind) {
    case NodeKind::number: type = emit_number(node); break;
    case NodeKind::quoted: return fail(node, "which is text; it can only name a state, a tag or the like");
    case NodeKind::name: type = emit_name(node); break;
    case NodeKind::member: type = emit_member(node); break;
    case NodeKind::call: type = emit_call(node); break;
    case NodeKind::unary: type = emit_unary(node); break;
    case NodeKind::binary:
      if (emit_id_comparison(node)) {
        add_term(node, first, type);
      } else {
        type = emit_binary(node);
      }
  }
  if (node.kind == NodeKind::name || node.kind == NodeKind::member) add_term(node, first, type);
  if (request_.given != nullptr &&
      request_.given->contains(std::string(text_.substr(node.first, node.end - node.first))))
    out_.needs = needed;
  if (out_.formula.code.size() > sim::max_formula_steps && !fault_)
    fault_ = {fmt::format("has more than {} steps, with those of its constants", sim::max_formula_steps)};
  return type;
}

void FormulaCompiler::emit_as(ValueType type, const Node& node) {
  if (emit(node) == type) return;
  fail(node, type == ValueType::number ? "which is true or false, where a number is needed"
                                       : "which is a number, where a condition is needed");
}

ValueType FormulaCompiler::emit_number(const Node& node) {
  // As a Decimal of ten thousand times as much, it has eight places.
  const std::int64_t exact = parse_decimal(node.text + "e4").value_or(Decimal{}).raw;
  if (exact >= sim::most_constant) return fail(node, "which is too great: a number must be under 10000000000");
  add({.factor = exact});
  return ValueType::number;
}

ValueType FormulaCompiler::emit_unary(const Node& node) {
  const ValueType type = node.text == "not" ? ValueType::truth : ValueType::number;
  std::vector<sim::Instruction>& code = out_.formula.code;
  const std::size_t first = code.size();
  const bool was_negated = std::exchange(is_negated_, is_negated_ != (node.text == "not"));
  emit_as(type, node.parts[0]);
  is_negated_ = was_negated;
  if (node.text == "-" && code.size() == first + 1 && code.back().read == Read::constant) {
    code.back().factor = -code.back().factor;
  } else if (node.text != "+") {
    add({type == ValueType::truth ? Op::not_ : Op::negate});
  }
  return type;
}

ValueType FormulaCompiler::emit_binary(const Node& node) {
  if (node.text == "and" || node.text == "or") return emit_logic(node.text, node.parts);
  const Op op = op_of(node.text);
  const std::size_t first = out_.formula.code.size();
  ValueType type = ValueType::number;
  if (op == Op::equal || op == Op::unequal) {
    type = emit(node.parts[0]);
  } else {
    emit_as(type, node.parts[0]);
  }
  combine(op, node.parts[1], type);
  if (op == Op::multiply) fuse_product(first);
  return op >= Op::less ? ValueType::truth : ValueType::number;
}

/// With the value so far on the left.
void FormulaCompiler::combine(Op op, const Node& right, ValueType type) {
  std::vector<sim::Instruction>& code = out_.formula.code;
  const std::size_t first = code.size();
  if (++stack_ > deepest_stack) fail(right, "which is nested too deeply, with the constants that lead to it");
  emit_as(type, right);
  --stack_;
  if (fault_) return;
  const bool is_one_step = code.size() == first + 1;
  if (is_one_step && (op == Op::divide || op == Op::mod) && code.back().read == Read::constant &&
      code.back().factor == 0)
    fail(right, "which divides by zero");
  // A weighted sum is then nothing but additions, which the evaluator is quickest at.
  if (is_one_step && op == Op::subtract && code.back().read != Read::amount) {
    code.back().factor = -code.back().factor;
    op = Op::add;
  }
  code[first].op = is_one_step ? op : Op::push;
  if (!is_one_step) add({op, Read::stack});
}

/// A number of four places times something that is read is exact, and so can be one step. Most terms are such.
void FormulaCompiler::fuse_product(std::size_t first) {
  std::vector<sim::Instruction>& code = out_.formula.code;
  if (fault_ || code.size() != first + 2) return;
  const bool starts_with_number = code[first].read == Read::constant;
  const sim::Instruction constant = code[starts_with_number ? first : first + 1];
  sim::Instruction read = code[starts_with_number ? first + 1 : first];
  const std::int64_t factor = constant.factor / Decimal::scale;
  if (constant.read != Read::constant || read.read == Read::constant || read.read == Read::amount ||
      read.factor != Decimal::scale || constant.factor % Decimal::scale != 0 || std::abs(factor) > sim::most_factor)
    return;
  read.op = Op::load;
  read.factor = factor;
  code.resize(first);
  add(read);
}

/// It stops at the first part that settles it.
ValueType FormulaCompiler::emit_logic(std::string_view sign, std::span<const Node> parts) {
  const auto emit_side = [&](const Node& part) {
    const std::vector<sim::Instruction>& code = out_.formula.code;
    const std::size_t first = code.size();
    emit_as(ValueType::truth, part);
    // Under `not`, a side that was taken for false would make the whole hold.
    if (sign == "or" && !is_negated_ &&
        std::ranges::any_of(std::span(code).subspan(first), sim::is_of_unit, &sim::Instruction::read))
      add({.op = Op::settle, .subject = static_cast<std::uint32_t>(code.size() - first)});
  };
  emit_side(parts.front());
  for (const Node& part : parts.subspan(1)) {
    const std::size_t skip = open_skip(sign == "and" ? Op::skip_if_false : Op::skip_if_true);
    emit_side(part);
    close_skip(skip);
  }
  return ValueType::truth;
}

std::size_t FormulaCompiler::open_skip(Op op) {
  add({op});
  return out_.formula.code.size() - 1;
}

void FormulaCompiler::close_skip(std::size_t skip) {
  std::vector<sim::Instruction>& code = out_.formula.code;
  code[skip].subject = static_cast<std::uint32_t>(code.size() - skip - 1);
}

}  // namespace riposte::pack
