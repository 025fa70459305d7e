#pragma once

#include "pack/formula/compile_formula.hpp"
#include "pack/formula/syntax.hpp"

namespace riposte::pack {

/// Turns one formula's syntax into instructions. Each `emit` adds code that starts with a load and leaves the node's
/// value, and returns its type. Only the first fault is kept, and the code then means nothing.
class FormulaCompiler {
 public:
  FormulaCompiler(const FormulaRequest& request, const Vocabulary& vocabulary)
      : request_(request), vocabulary_(vocabulary), meanings_(request.place.meanings) {}

  Result<CompiledFormula, FormulaFault> compile();

 private:
  // operators.cpp
  ValueType emit(const Node& node);
  void emit_as(ValueType type, const Node& node);
  ValueType emit_text(std::string_view text);
  ValueType emit_number(const Node& node);
  ValueType emit_unary(const Node& node);
  ValueType emit_binary(const Node& node);
  void combine(sim::Op op, const Node& right, ValueType type = ValueType::number);
  void fuse_product(std::size_t first);
  ValueType emit_logic(std::string_view sign, std::span<const Node> parts);
  std::size_t open_skip(sim::Op op);
  void close_skip(std::size_t skip);

  // functions.cpp
  ValueType emit_call(const Node& node);
  ValueType emit_function(const std::string& name, const Node& node);
  void emit_operator(const std::string& name, const Node& node);
  ValueType emit_if(const Node& node);
  ValueType emit_over_units(sim::Read read, const Node& node);
  ValueType emit_method(const Node& node);
  bool takes(const Node& call, std::size_t least, std::size_t most, const char* example);

  // look_ups.cpp
  ValueType emit_name(const Node& node);
  ValueType emit_constant(const Node& node, const Row& constant);
  ValueType emit_member(const Node& node);
  ValueType emit_of_unit(sim::Party party, const Node& node);
  std::optional<ValueType> emit_own_member(sim::Party party, const Node& node);
  ValueType emit_of_team(const Node& node);
  ValueType emit_built_in(const BuiltIn& built_in, sim::Party party, const Node& node, const Node* id = nullptr);
  bool emit_id_comparison(const Node& node);
  std::optional<sim::Party> party_in(const Node& node);
  std::uint32_t index_in(std::string_view list, const Node& id);
  std::uint32_t variable_in(const Node& node, const Row& variable);
  std::uint32_t add_set(const std::vector<std::uint32_t>* set, std::string_view list, const Node& id);
  const Row* own_row(std::string_view table, std::string_view id) const;

  // compile_formula.cpp
  void add(sim::Instruction step) { out_.formula.code.push_back(step); }
  void add_read(sim::Read read, sim::Party party = {}, std::uint32_t subject = 0);
  void add_term(const Node& node, std::size_t first, ValueType type);
  void need(Meanings meanings, const Node& node);
  std::string shown(const Node& node) const;
  /// The message is "has", the node and its position, and then `fault`.
  ValueType fail(const Node& node, const std::string& fault, std::string suggestion = {});
  ValueType fail_unknown(const Node& node, const std::string& what, const std::vector<std::string_view>& names);

  const FormulaRequest& request_;
  const Vocabulary& vocabulary_;
  CompiledFormula out_;
  std::optional<FormulaFault> fault_;
  std::string_view text_;  ///< Of the formula, or of the constant that is being read.
  Meanings meanings_;
  std::vector<const Row*> constants_;  ///< Those that are being read, the outermost first.
  std::size_t stack_ = 0;
  bool is_negated_ = false;  ///< What is being emitted is under an odd number of `not`.
  bool is_over_units_ = false;
};

}  // namespace riposte::pack
