#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "core/hash.hpp"

namespace riposte {
namespace {

/// Bytes of a user's text that a message shows, and that a search for the nearest name compares.
constexpr std::size_t excerpt_bytes = 80;

struct Character {
  std::uint32_t code = 0;
  std::size_t size = 0;  ///< 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  if (lead < 0x80) return {lead, 1};
  std::size_t size = 2;
  if (lead >= 0xE0) size = lead >= 0xF0 ? 4 : 3;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  std::uint32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | static_cast<std::uint32_t>(next & 0x3F);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
  return {code, size};
}

bool is_control(std::uint32_t code) { return code < 0x20 || (code >= 0x7F && code <= 0x9F); }

/// Whether `text` is UTF-8 in which every character passes `test`.
template <class Test>
bool all_characters(std::string_view text, Test test) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.size == 0 || !test(character.code)) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

/// Insertions, deletions, replacements and swaps of neighbours each count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, excerpt_bytes + 1>, 3> rows{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    auto& row = rows.at(i % 3);
    const auto& above = rows.at((i + 2) % 3);
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows.at((i + 1) % 3)[j - 2] + 1);
      }
    }
  }
  return rows.at(a.size() % 3)[b.size()];
}

}  // namespace

bool is_utf8(std::string_view text) {
  return all_characters(text, [](std::uint32_t) { return true; });
}

bool has_control(std::string_view text) {
  return !all_characters(text, [](std::uint32_t code) { return !is_control(code); });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::array<std::string_view, 6> spaces{" ", "\t", "\r", "\n", "\xC2\xA0", "\xE3\x80\x80"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    if (!word.empty()) found.push_back(word);
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return found;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.size == 0 || is_control(character.code)) {
      shown += "\\x";
      shown += to_hex(static_cast<std::uint8_t>(text.front())).substr(14);
      text.remove_prefix(1);
    } else {
      shown += text.substr(0, character.size);
      text.remove_prefix(character.size);
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min(text.size(), excerpt_bytes);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) --kept;
  return '"' + printable(text.substr(0, kept)) + (kept < text.size() ? "...\"" : "\"");
}

std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names) {
  const std::string wanted = ascii_lower(text.substr(0, excerpt_bytes));
  std::string_view nearest;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string_view name : names) {
    const std::size_t edits = edit_distance(wanted, ascii_lower(name.substr(0, excerpt_bytes)));
    if (edits < fewest) {
      fewest = edits;
      nearest = name;
    }
  }
  return nearest;
}

std::string did_you_mean(std::string_view text, std::span<const std::string_view> names) {
  return names.empty() ? "" : "; did you mean " + in_quotes(nearest_name(text, names)) + "?";
}

}  // namespace riposte
