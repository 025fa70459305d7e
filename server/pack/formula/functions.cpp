#include <fmt/core.h>

#include "core/enum_names.hpp"
#include "core/text.hpp"
#include "pack/formula/compiler.hpp"

namespace riposte::pack {

bool FormulaCompiler::takes(const Node& call, std::size_t least, std::size_t most, const char* example) {
  const std::size_t given = call.parts.size() - 1;
  if (given < least || given > most)
    fail(call, fmt::format("which has {} argument{}; write it as {}", given, given == 1 ? "" : "s", example));
  return !fault_;
}

ValueType FormulaCompiler::emit_call(const Node& node) {
  const Node& callee = node.parts.front();
  const std::size_t first = out_.formula.code.size();
  const std::string name = ascii_lower(callee.text);
  const BuiltIn* of_an_id = find_built_in(plain_names, name);
  ValueType type = ValueType::number;
  if (callee.kind == NodeKind::member) {
    type = emit_method(node);
  } else if (callee.kind != NodeKind::name) {
    return fail(node, "which needs an operator such as * before its last bracket");
  } else if (const auto curve = vocabulary_.index_of("level_curves", callee.text); curve && !request_.is_internal) {
    if (takes(node, 1, 1, "curve(level)")) emit_as(type, node.parts[1]);
    add({.op = sim::Op::curve, .subject = *curve});
  } else if (of_an_id != nullptr && !of_an_id->table.empty()) {
    if (takes(node, 1, 1, "function(id)")) type = emit_built_in(*of_an_id, {}, node, &node.parts[1]);
  } else {
    return emit_function(name, node);
  }
  add_term(node, first, type);
  return type;
}

ValueType FormulaCompiler::emit_function(const std::string& name, const Node& node) {
  using sim::Op;
  const std::span<const Node> arguments = std::span(node.parts).subspan(1);
  if (std::ranges::count(function_names, name) == 0) {
    std::vector<std::string_view> names = vocabulary_.ids_in("level_curves");
    names.insert(names.end(), function_names.begin(), function_names.end());
    names.insert(names.end(), {"time_left", "pickups"});
    return fail_unknown(node, "a function or a level curve", names);
  }
  if (name == "if") return emit_if(node);
  if (name == "and" || name == "or") return emit_logic(name, arguments);
  if (name == "team") return fail(node, "which is a team; ask for something of it, as in team(1).score");
  const std::size_t first = out_.formula.code.size();
  if (name == "distance") {
    if (!takes(node, 2, 2, "distance(each, target)")) return ValueType::number;
    const std::optional<sim::Party> from = party_in(arguments[0]);
    const std::optional<sim::Party> to = party_in(arguments[1]);
    if (!from || !to) return fail(arguments[from ? 1 : 0], "which is not source, target, other or each");
    add_read(sim::Read::distance, *from, number(*to));
    add_term(node, first, ValueType::number);
  } else if (const auto read = enum_named<sim::Read>(name); read && is_over_units(*read)) {
    add_term(node, first, emit_over_units(*read, node));
  } else if (name == "clamp") {
    if (!takes(node, 3, 3, "clamp(value, least, most)")) return ValueType::number;
    emit_as(ValueType::number, arguments[0]);
    combine(Op::max, arguments[1]);
    combine(Op::min, arguments[2]);
  } else {
    emit_operator(name, node);
  }
  return ValueType::number;
}

/// A function that is one instruction, applied to its first argument and then to each of the rest.
void FormulaCompiler::emit_operator(const std::string& name, const Node& node) {
  using sim::Op;
  const Op op = enum_named<Op>(name).value_or(Op::abs);
  const bool is_unary = op >= Op::negate;
  const std::size_t least = is_unary ? 1 : 2;
  const std::size_t most = is_unary || op == Op::mod ? least : sim::max_formula_steps;
  if (!takes(node, least, most, (name + (is_unary ? "(a)" : "(a, b)")).c_str())) return;
  emit_as(ValueType::number, node.parts[1]);
  for (const Node& argument : std::span(node.parts).subspan(2)) combine(op, argument);
  if (is_unary) add({op});
}

ValueType FormulaCompiler::emit_if(const Node& node) {
  if (!takes(node, 3, 3, "if(condition, then, otherwise)")) return ValueType::number;
  emit_as(ValueType::truth, node.parts[1]);
  const std::size_t to_otherwise = open_skip(sim::Op::skip_if_false);
  const ValueType type = emit(node.parts[2]);
  const std::size_t to_end = open_skip(sim::Op::skip);
  close_skip(to_otherwise);
  emit_as(type, node.parts[3]);
  close_skip(to_end);
  return type;
}

ValueType FormulaCompiler::emit_over_units(sim::Read read, const Node& node) {
  need(with::counts, node.parts.front());
  if (is_over_units_) fail(node, "which is within another function that goes through all units");
  if (!takes(node, 1, 1, read == sim::Read::sum ? "sum(each.hp)" : "count(each.team == 1)")) return ValueType::number;
  add_read(read);
  const std::size_t head = out_.formula.code.size() - 1;
  const Meanings outer = std::exchange(meanings_, meanings_ | with::each);
  is_over_units_ = true;
  emit_as(read == sim::Read::sum ? ValueType::number : ValueType::truth, node.parts[1]);
  is_over_units_ = false;
  meanings_ = outer;
  close_skip(head);
  return ValueType::number;
}

/// Such as `target.has_tag(burning)`.
ValueType FormulaCompiler::emit_method(const Node& node) {
  const Node& method = node.parts.front();
  const Node& owner = method.parts.front();
  const std::string name = ascii_lower(method.text);
  if (!takes(node, 1, 1, "unit.function(id)")) return ValueType::number;
  if (owner.kind == NodeKind::name && ascii_lower(owner.text) == "skill") {
    if (name != "has_tag") return fail_unknown(method, "a function of a skill", {"has_tag"});
    need(with::skill, owner);
    add_read(sim::Read::skill, {}, add_set(vocabulary_.skills_tagged(node.parts[1].text), "skill_tags", node.parts[1]));
    return ValueType::truth;
  }
  const std::optional<sim::Party> party = party_in(owner);
  if (!party) return fail_unknown(owner, "a unit", {"source", "target", "other", "each", "skill"});
  if (const BuiltIn* built_in = find_built_in(unit_members, name); built_in != nullptr && !built_in->table.empty())
    return emit_built_in(*built_in, *party, node, &node.parts[1]);
  return fail_unknown(method, "a function of a unit", {"has_tag", "in_zone", "stacks", "items", "cooldown"});
}

}  // namespace riposte::pack
