#include "bake/draft/names.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace riposte::bake {

std::vector<std::string> words_in(const std::string& name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string spaced;
  char before = ' ';
  for (const char c : name) {
    if ((is_small(before) && is_capital(c)) || ((is_small(before) || is_capital(before)) && is_digit(c))) spaced += ' ';
    spaced += is_small(c) || is_capital(c) || is_digit(c) || static_cast<unsigned char>(c) >= 128 ? c : ' ';
    before = c;
  }
  std::vector<std::string> found;
  for (const std::string_view word : words(spaced)) found.push_back(ascii_lower(word));
  return found;
}

bool says(const std::string& name, std::string_view wanted) {
  const std::vector<std::string> own = words_in(name);
  return std::ranges::any_of(words(wanted), [&](std::string_view word) { return std::ranges::count(own, word) > 0; });
}

}  // namespace riposte::bake
