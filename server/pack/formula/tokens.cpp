#include "pack/formula/tokens.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/cells.hpp"

namespace riposte::pack {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// As they may be typed, or changed by a word processor, and as they are meant. The longer come first.
constexpr auto signs = std::to_array<Spelling>(
    {{"<=", "<="},     {">=", ">="},    {"==", "=="},    {"!=", "!="},    {"<>", "!="},    {"&&", "and"},
     {"||", "or"},     {"=", "=="},     {"!", "not"},    {"<", "<"},      {">", ">"},      {"+", "+"},
     {"-", "-"},       {"*", "*"},      {"/", "/"},      {"(", "("},      {")", ")"},      {",", ","},
     {";", ";"},       {".", "."},      {"\u00D7", "*"}, {"\u00F7", "/"}, {"\u2013", "-"}, {"\u2264", "<="},
     {"\u2265", ">="}, {"\u2260", "!="}});

constexpr auto quotes = std::to_array<std::string_view>({"\"", "'", "\u201C", "\u201D", "\u2018", "\u2019"});

/// A formula with its full-width characters made plain, and where each of its bytes came from.
struct Narrowed {
  explicit Narrowed(std::string_view formula) {
    for (std::size_t at = 0; at < formula.size();) {
      std::size_t end = at + 1;
      while (end < formula.size() && (formula[end] & 0xC0) == 0x80) ++end;
      text += narrowed(formula.substr(at, end - at));
      origins.resize(text.size(), at);
      at = end;
    }
    origins.push_back(formula.size());
  }

  std::string text;
  std::vector<std::size_t> origins;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

const Spelling* sign_at(std::string_view rest) {
  const auto* found = std::ranges::find_if(signs, [&](const Spelling& sign) { return rest.starts_with(sign.first); });
  return found == signs.end() ? nullptr : found;
}

std::size_t quote_length(std::string_view rest) {
  const auto* found = std::ranges::find_if(quotes, [&](std::string_view quote) { return rest.starts_with(quote); });
  return found == quotes.end() ? 0 : found->size();
}

bool goes_on_as_name(std::string_view rest) {
  if (rest.empty()) return false;
  const char letter = rest.front();
  if ((letter & 0x80) != 0) return sign_at(rest) == nullptr && quote_length(rest) == 0;
  return letter == '_' || is_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

std::size_t name_length(std::string_view rest) {
  std::size_t length = rest.starts_with('@') ? 1 : 0;
  while (goes_on_as_name(rest.substr(length))) ++length;
  return length;
}

std::size_t number_length(std::string_view rest) {
  const auto digits_from = [&](std::size_t at) {
    return std::min(rest.find_first_not_of("0123456789", at), rest.size());
  };
  const std::size_t whole = digits_from(0);
  return rest.substr(whole).starts_with('.') && digits_from(whole + 1) > whole + 1 ? digits_from(whole + 1) : whole;
}

/// With its length in `end`, which is 0 if no token starts there.
Token first_token(std::string_view rest) {
  if (const std::size_t length = number_length(rest); length > 0)
    return {TokenKind::number, std::string(rest.substr(0, length)), 0, length};
  if (const Spelling* sign = sign_at(rest)) return {TokenKind::sign, std::string(sign->second), 0, sign->first.size()};
  if (const std::size_t opening = quote_length(rest); opening > 0) {
    for (std::size_t at = opening; at < rest.size(); ++at) {
      // A plain quote is closed only by its like, so that it can hold the other kind.
      const std::size_t closing = opening == 1 && rest[at] != rest.front() ? 0 : quote_length(rest.substr(at));
      if (closing > 0) return {TokenKind::quoted, std::string(rest.substr(opening, at - opening)), 0, at + closing};
    }
    return {TokenKind::quoted};
  }
  const std::string name(rest.substr(0, name_length(rest)));
  const std::string word = ascii_lower(name);
  const bool is_sign = word == "and" || word == "or" || word == "not";
  return {is_sign ? TokenKind::sign : TokenKind::name, is_sign ? word : name, 0, name.size()};
}

}  // namespace

Result<std::vector<Token>, FormulaFault> tokens_of(std::string_view formula) {
  if (formula.size() > max_formula_bytes)
    return FormulaFault{
        fmt::format("is longer than {} bytes; give a part of it a name in constants", max_formula_bytes)};
  const Narrowed plain(formula);
  std::vector<Token> tokens;
  for (std::size_t at = 0; (at = plain.text.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
    Token token = first_token(std::string_view(plain.text).substr(at));
    if (token.end == 0) {
      const std::string where = at_position(formula, plain.origins[at]);
      if (token.kind == TokenKind::quoted) return FormulaFault{"has a quote" + where + " that is never closed"};
      return FormulaFault{
          fmt::format("has the sign {}{}, which formulas do not use{}", in_quotes(plain.text.substr(at, 1)), where,
                      plain.text[at] == '%' ? "; write 25% as 0.25, and a remainder as mod(a, b)" : "")};
    }
    token.first = plain.origins[at];
    at += token.end;
    token.end = plain.origins[at];
    tokens.push_back(std::move(token));
  }
  tokens.push_back({TokenKind::end, "", formula.size(), formula.size()});
  return tokens;
}

std::string with_plain_signs(std::string_view formula) {
  const auto is_ascii = [](char letter) { return (letter & 0x80) == 0; };
  if (std::ranges::all_of(formula, is_ascii)) return std::string(formula);
  const auto tokens = tokens_of(formula);
  std::string plain;
  std::size_t done = 0;
  for (const Token& token : *tokens) {
    plain += narrowed(formula.substr(done, token.first - done));
    done = token.end;
    std::string typed = narrowed(formula.substr(token.first, token.end - token.first));
    if (token.kind == TokenKind::sign && !is_ascii(typed.front())) typed = token.text;
    if (token.kind == TokenKind::quoted && !is_ascii(typed.front())) {
      const char quote = typed.starts_with("\u2018") || typed.starts_with("\u2019") ? '\'' : '"';
      typed = quote + token.text + quote;
    }
    plain += typed;
  }
  return plain;
}

bool is_plain_name(std::string_view text) {
  const auto tokens = tokens_of(text);
  return tokens && tokens->front().kind == TokenKind::name && tokens->front().text == text && !text.starts_with('@');
}

std::string at_position(std::string_view formula, std::size_t byte) {
  const auto starts_a_character = [](char each) { return (each & 0xC0) != 0x80; };
  return fmt::format(" at position {}", std::ranges::count_if(formula.substr(0, byte), starts_a_character) + 1);
}

}  // namespace riposte::pack
