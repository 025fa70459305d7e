#pragma once

#include "pack/formula/tokens.hpp"

namespace riposte::pack {

enum class NodeKind : std::uint8_t {
  number,
  name,
  quoted,
  member,  ///< Its part, a dot, and the name in `text`.
  call,    ///< Its first part is what is called, and the rest are the arguments.
  unary,   ///< The sign in `text`, and its part.
  binary,
};

/// A part of a formula, with nothing yet known of its names.
struct Node {
  NodeKind kind{};
  std::string text;
  std::size_t at = 0;     ///< The byte of its own name or sign.
  std::size_t first = 0;  ///< Of all of it.
  std::size_t end = 0;
  std::vector<Node> parts;
};

/// Any bytes are safe.
Result<Node, FormulaFault> parse_formula(std::string_view formula);

}  // namespace riposte::pack
