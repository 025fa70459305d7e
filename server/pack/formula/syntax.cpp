#include "pack/formula/syntax.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/limits.hpp"

namespace riposte::pack {
namespace {

using Signs = std::initializer_list<std::string_view>;

/// Recursive descent, with a function for each level of precedence. After a fault it is at the end, so that all unwind.
class Parser {
 public:
  Parser(std::string_view formula, std::vector<Token> tokens) : formula_(formula), tokens_(std::move(tokens)) {}

  Result<Node, FormulaFault> parse() {
    Node whole = disjunction();
    if (next().kind != TokenKind::end) fail_at_next("an operator such as + or *");
    if (fault_) return *std::move(fault_);
    return whole;
  }

 private:
  const Token& next() const { return tokens_[place_]; }
  bool is_at(Signs wanted) const {
    return next().kind == TokenKind::sign && std::ranges::count(wanted, next().text) > 0;
  }
  const Token& take() { return tokens_[next().kind == TokenKind::end ? place_ : place_++]; }
  std::string here() const { return at_position(formula_, next().first); }

  void fail(std::string message) {
    if (!fault_) fault_ = {std::move(message)};
    place_ = tokens_.size() - 1;
  }

  /// As in 0,5 or 1,000.
  bool is_at_comma_in_number() const {
    if (!is_at({","}) || place_ == 0) return false;
    const Token& before = tokens_[place_ - 1];
    const Token& after = tokens_[place_ + 1];
    return before.kind == TokenKind::number && after.kind == TokenKind::number && before.end == next().first &&
           after.first == next().end;
  }

  void fail_at_comma(const std::string& where) {
    fail("has a comma between digits" + where +
         "; write a number as 1250.5, and put a space after a comma that separates two");
  }

  void fail_at_next(const char* wanted) {
    if (is_at_comma_in_number()) return fail_at_comma(here());
    if (next().kind == TokenKind::end) return fail(fmt::format("ends{}, where it needs {}", here(), wanted));
    fail(fmt::format("has {}{}, where it needs {}", in_quotes(formula_.substr(next().first, next().end - next().first)),
                     here(), wanted));
  }

  /// The rest of the formula, one level further in.
  Node nested(Node (Parser::*level)()) {
    if (++depth_ > max_formula_depth) fail(fmt::format("is nested more than {} deep{}", max_formula_depth, here()));
    Node node = fault_ ? Node{} : (this->*level)();
    --depth_;
    return node;
  }

  static Node joined(const Token& sign, Node left, Node right) {
    Node node{NodeKind::binary, sign.text, sign.first, left.first, right.end};
    node.parts.push_back(std::move(left));
    node.parts.push_back(std::move(right));
    return node;
  }

  Node chain(Signs wanted, Node (Parser::*level)()) {
    Node node = (this->*level)();
    while (is_at(wanted)) {
      const Token& sign = take();
      node = joined(sign, std::move(node), (this->*level)());
    }
    return node;
  }

  Node prefixed(Node (Parser::*level)()) {
    const Token& sign = take();
    Node node{NodeKind::unary, sign.text, sign.first, sign.first};
    node.end = node.parts.emplace_back(nested(level)).end;
    return node;
  }

  Node disjunction() { return chain({"or"}, &Parser::conjunction); }
  Node conjunction() { return chain({"and"}, &Parser::negation); }
  Node negation() { return is_at({"not"}) ? prefixed(&Parser::negation) : comparison(); }

  Node comparison() {
    const Signs comparisons{"<", "<=", ">", ">=", "==", "!="};
    Node left = sum();
    if (!is_at(comparisons)) return left;
    const Token& sign = take();
    Node node = joined(sign, std::move(left), sum());
    if (is_at(comparisons)) fail("has a second comparison" + here() + "; write a < b < c as a < b and b < c");
    return node;
  }

  Node sum() { return chain({"+", "-"}, &Parser::product); }
  Node product() { return chain({"*", "/"}, &Parser::signed_value); }
  Node signed_value() { return is_at({"-", "+"}) ? prefixed(&Parser::signed_value) : suffixed(); }

  Node suffixed() {
    Node node = primary();
    while (node.kind != NodeKind::number && is_at({".", "("}))
      node = is_at({"."}) ? member(std::move(node)) : call(std::move(node));
    return node;
  }

  Node member(Node owner) {
    take();
    if (next().kind != TokenKind::name && next().kind != TokenKind::quoted) fail_at_next("a name");
    const Token& name = take();
    Node node{NodeKind::member, name.text, name.first, owner.first, name.end};
    node.parts.push_back(std::move(owner));
    return node;
  }

  Node call(Node callee) {
    Node node{NodeKind::call, callee.text, callee.at, callee.first};
    node.parts.push_back(std::move(callee));
    std::string doubtful;
    bool has_semicolon = false;
    do {
      if (is_at_comma_in_number() && doubtful.empty()) doubtful = here();
      has_semicolon |= is_at({";"});
      take();
      node.parts.push_back(nested(&Parser::disjunction));
    } while (is_at({",", ";"}));
    // In any other function, a comma that was meant as a decimal mark gives it too many arguments.
    const std::string name = ascii_lower(node.text);
    const bool takes_any_number = name == "min" || name == "max";
    if (!doubtful.empty() && (has_semicolon || (takes_any_number && node.parts.size() > 3))) fail_at_comma(doubtful);
    node.end = close();
    return node;
  }

  std::size_t close() {
    if (!is_at({")"})) fail_at_next("a closing bracket");
    return take().end;
  }

  Node primary() {
    if (is_at({"("})) {
      const std::size_t first = take().first;
      Node inner = nested(&Parser::disjunction);
      inner.first = first;
      inner.end = close();
      return inner;
    }
    // As a spreadsheet has them: AND(a, b).
    const bool is_function = is_at({"and", "or"}) && tokens_[place_ + 1].text == "(";
    if (next().kind >= TokenKind::sign && !is_function) fail_at_next("a number or a name");
    const Token& token = take();
    const NodeKind kind = token.kind == TokenKind::number   ? NodeKind::number
                          : token.kind == TokenKind::quoted ? NodeKind::quoted
                                                            : NodeKind::name;
    return {kind, token.text, token.first, token.first, token.end};
  }

  std::string_view formula_;
  std::vector<Token> tokens_;
  std::size_t place_ = 0;
  std::size_t depth_ = 0;
  std::optional<FormulaFault> fault_;
};

}  // namespace

Result<Node, FormulaFault> parse_formula(std::string_view formula) {
  auto tokens = tokens_of(formula);
  if (!tokens) return tokens.error();
  return Parser(formula, *std::move(tokens)).parse();
}

}  // namespace riposte::pack
