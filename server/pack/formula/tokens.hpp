#pragma once

#include <string>
#include <vector>

#include "core/result.hpp"

// The words and signs of a formula. docs/reference/rules/formulas.md has the language.
namespace riposte::pack {

/// What is wrong with a formula.
struct FormulaFault {
  std::string message;  ///< Continues a sentence that starts with the formula, and gives the position.
  std::string suggestion;
};

enum class TokenKind : std::uint8_t { number, name, quoted, sign, end };

struct Token {
  TokenKind kind{};
  std::string text;       ///< A sign has one spelling, however it was typed. Quoted text is without its quotes.
  std::size_t first = 0;  ///< In bytes of the formula.
  std::size_t end = 0;
};

/// The last is of the kind `end`. Any bytes are safe.
Result<std::vector<Token>, FormulaFault> tokens_of(std::string_view formula);

/// With the plain signs, quotes and spaces in place of those that a word processor or an input method has put in. Its
/// tokens must be sound.
std::string with_plain_signs(std::string_view formula);

/// Whether a formula could use `text` as a name, with no quotes.
bool is_plain_name(std::string_view text);

/// ` at position 7`, counting characters from 1.
std::string at_position(std::string_view formula, std::size_t byte);

}  // namespace riposte::pack
