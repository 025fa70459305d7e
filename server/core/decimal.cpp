#include "core/decimal.hpp"

#include <algorithm>

namespace riposte {
namespace {

constexpr int places = 4;
constexpr std::int64_t saturated = 1'000'000'000'000'000'000;

/// Takes a leading sign off `text`, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::int64_t append_digit(std::int64_t value, char digit) {
  return value >= saturated / 10 ? saturated : value * 10 + (digit - '0');
}

std::optional<std::int64_t> parse_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (text.front() != 'e' && text.front() != 'E') return std::nullopt;
  text.remove_prefix(1);
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text);
  if (digits.empty() || !text.empty()) return std::nullopt;
  std::int64_t exponent = 0;
  for (const char digit : digits) exponent = append_digit(exponent, digit);
  return negative ? -exponent : exponent;
}

}  // namespace

std::optional<Decimal> parse_decimal(std::string_view text) {
  const bool negative = take_sign(text);
  std::string digits(take_digits(text));
  const auto whole_digits = std::ssize(digits);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    digits += take_digits(text);
  }
  const auto exponent = parse_exponent(text);
  if (digits.empty() || !exponent) return std::nullopt;

  // Twenty zeros after the digits saturate any value but 0, so more need not be visited.
  const std::int64_t kept = std::min<std::int64_t>(whole_digits + *exponent + places, std::ssize(digits) + 20);
  const auto digit_at = [&](std::int64_t i) {
    return i >= 0 && i < std::ssize(digits) ? digits[static_cast<std::size_t>(i)] : '0';
  };
  std::int64_t raw = 0;
  for (std::int64_t i = 0; i < kept; ++i) raw = append_digit(raw, digit_at(i));
  if (digit_at(kept) >= '5') raw = std::min(raw + 1, saturated);
  return Decimal{negative ? -raw : raw};
}

std::string to_string(Decimal value) {
  const std::int64_t magnitude = value.raw < 0 ? -value.raw : value.raw;
  std::string text = value.raw < 0 ? "-" : "";
  text += std::to_string(magnitude / Decimal::scale);
  if (!value.is_whole()) {
    text += '.';
    text += std::to_string(Decimal::scale + magnitude % Decimal::scale).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

}  // namespace riposte
