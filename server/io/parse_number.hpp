#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace riposte::io {

/// Nothing unless all of `text` is a number that fits.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  Number value{};
  const std::from_chars_result read = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return read.ec == std::errc() && read.ptr == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace riposte::io
