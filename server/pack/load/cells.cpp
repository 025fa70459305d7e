#include "pack/load/cells.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/formula/syntax.hpp"
#include "pack/formula/tokens.hpp"
#include "pack/limits.hpp"

namespace riposte::pack {
namespace {

using CellText = Result<std::string, Refusal>;

bool takes(const Column& column, std::string_view word) {
  return std::ranges::find(column.words, word) != column.words.end();
}

std::string with_plain_spaces(std::string_view text) { return replaced(replaced(text, "\u3000", " "), "\u00A0", " "); }
std::string with_plain_colons(std::string_view text) { return replaced(text, "\uFF1A", ":"); }

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// As in 1.23457E+11, which has lost the digits that told it from its neighbours.
bool is_shortened(std::string_view text) {
  const std::size_t e = std::min(text.find("E+"), text.find("e+"));
  return e != std::string_view::npos && parse_decimal(text) && is_digits(text.substr(e + 2));
}

CellText read_name(std::string_view text) {
  if (text.size() > max_id_bytes) return Refusal{fmt::format("is longer than {} bytes", max_id_bytes)};
  if (has_control(text)) return Refusal{"has a line break or another control character"};
  // A spreadsheet takes a name of digits for a number, and may write it with decimals.
  const std::string plain = narrowed(text);
  const std::string whole = plain.substr(0, plain.find_first_of(".,"));
  const std::string decimals = plain.substr(whole.size());
  if (is_shortened(plain)) return Refusal{"is a long number that a spreadsheet has shortened; format the cell as text"};
  if (is_digits(whole) &&
      (decimals.empty() || decimals == ".0" || decimals == ".00" || decimals == ",0" || decimals == ",00"))
    return whole;
  return std::string(text);
}

CellText read_id(const Column& column, std::string_view text) {
  if ((text == "*" || text == "loop" || text == "stay") && !takes(column, text)) {
    return Refusal{"is a reserved word, and cannot be used here"};
  }
  if (text.starts_with('@') && !takes(column, "@")) return Refusal{"starts with @, which marks a group of states"};
  if (text.starts_with('#')) return Refusal{"starts with #, which marks a comment"};
  return read_name(text);
}

CellText read_choice(const Column& column, std::string_view text) {
  const std::string word = ascii_lower(narrowed(text));
  if (takes(column, word)) return word;
  if (column.is_open) return read_name(word);
  return Refusal{fmt::format("is not one of {}", fmt::join(column.words, ", ")),
                 std::string(nearest_name(word, column.words))};
}

CellText read_names(const Column& column, std::string_view text) {
  std::set<std::string> names;
  const std::string spaced = with_plain_spaces(text);
  for (const std::string_view name : words(spaced)) {
    CellText read = column.words.empty() ? read_name(name) : read_choice(column, name);
    if (!read) return read;
    if (name.starts_with('@') || narrowed(*read).find(',') != std::string::npos) {
      return Refusal{"must be names between spaces, with no @ and no commas"};
    }
    names.insert(*std::move(read));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

/// What follows the trigger's colon, if it has one.
std::string_view subject_of(sim::TriggerKind kind) {
  if (kind == sim::TriggerKind::sequence) return "sequence";
  if (sim::names_tag(kind)) return "tag";
  if (sim::names_attachment(kind)) return "attachment";
  return sim::names_button(kind) ? "button" : "";
}

CellText read_trigger(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::string kind = ascii_lower(trimmed(text.substr(0, colon)));
  const std::string_view subject = colon == std::string_view::npos ? "" : trimmed(text.substr(colon + 1));
  const std::string_view nearest = nearest_name(kind, enum_names<sim::TriggerKind>);
  const std::string_view noun = subject_of(split_trigger(nearest).kind);
  std::string placeholder(noun);
  std::ranges::transform(noun, placeholder.begin(), [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
  const std::string mended =
      noun.empty() ? std::string(nearest) : fmt::format("{}:{}", nearest, subject.empty() ? placeholder : subject);
  if (nearest != kind) return Refusal{"is not a trigger", mended};
  if (!noun.empty() && subject.empty())
    return Refusal{fmt::format("needs {} {}", noun == "attachment" ? "an" : "a", noun), mended};
  if (noun.empty() && colon != std::string_view::npos) return Refusal{"takes no button", mended};
  return read_name(mended);
}

/// A button keeps its case, and all else in a step has none.
std::string plain_step(std::string_view step) {
  const std::string lower = ascii_lower(step);
  constexpr std::string_view press = "press:";
  if (lower.starts_with(press)) return std::string(press).append(step.substr(press.size()));
  return flick_in(lower) ? lower : std::string(step);
}

CellText read_steps(std::string_view text) {
  std::vector<std::string> steps;
  std::ranges::transform(words(text), std::back_inserter(steps), plain_step);
  if (steps.size() > sim::max_sequence_steps)
    return Refusal{fmt::format("has more than {} steps", sim::max_sequence_steps)};
  for (const std::string_view step : steps) {
    if (auto read = read_name(step); !read) return read;
    if (!button_in(step).empty() && step.starts_with("press:")) continue;
    if (flick_in(step)) continue;
    return Refusal{fmt::format("has the step {}, which is neither press:BUTTON nor one of move:{}", in_quotes(step),
                               fmt::join(enum_names<sim::Flick>, ", move:"))};
  }
  return fmt::format("{}", fmt::join(steps, " "));
}

/// It keeps the layout that it was typed in, so that a message can give a position in it. Its names are checked later.
CellText read_formula(std::string_view text) {
  if (text.starts_with('=')) text = trimmed(text.substr(1));
  const std::string line = replaced(replaced(replaced(replaced(text, "\r\n", " "), "\r", " "), "\n", " "), "\t", " ");
  const Result<Node, FormulaFault> parsed = parse_formula(line);
  if (!parsed) return Refusal{parsed.error().message};
  return with_plain_signs(line);
}

CellText read_number(const Column& column, std::string_view text) {
  if (column.type == Type::flag) {
    // A spreadsheet saves TRUE and FALSE to CSV in its own language.
    static const std::set<std::string> yes{"true", "yes", "是", "wahr", "vrai", "verdadero"};
    static const std::set<std::string> no{"false", "no", "否", "falsch", "faux", "falso"};
    if (yes.contains(ascii_lower(text))) return std::string("1");
    if (no.contains(ascii_lower(text))) return std::string("0");
  }
  const auto value = parse_decimal(text);
  if (!value) {
    if (column.type == Type::flag) return Refusal{"is not 0 or 1"};
    if (text.starts_with('(') && text.ends_with(')') && parse_decimal(text.substr(1, text.size() - 2)))
      return Refusal{
          "is a number in brackets, which a spreadsheet may mean as negative; write it with a minus sign, or without "
          "them"};
    CellText formula = column.is_plain ? Refusal{} : read_formula(text);
    if (formula && parse_decimal(*formula)) return read_number(column, *formula);
    if (formula || (!column.is_plain && has_operator(text))) return formula;
    return Refusal{"is not a number; write one like 1250.5, with no unit"};
  }
  if (*value < column.least || *value > column.most) return Refusal{"is not in the range " + range_text(column)};
  if (column.type != Type::decimal && !value->is_whole()) return Refusal{"is not a whole number"};
  return to_string(*value);
}

/// The file is given to anyone who asks, so it must be one of the pack's own.
CellText read_path(const Column& column, std::string_view text) {
  // Windows writes backslashes, and its "Copy as path" adds quotes.
  const std::string path = replaced(replaced(text, "\\", "/"), "\"", "");
  const std::string plain = std::filesystem::path(path).lexically_normal().generic_string();
  if (plain.starts_with('/') || plain.starts_with("../") || plain.find(':') != std::string::npos)
    return Refusal{"is not under the pack's folder; copy the file there, and give its path from there"};
  const auto ends_it = [lower = ascii_lower(plain)](std::string_view ending) { return lower.ends_with(ending); };
  if (std::ranges::none_of(column.words, ends_it))
    return Refusal{fmt::format("does not end in one of {}", fmt::join(column.words, ", "))};
  return plain;
}

CellText read_by_type(const Column& column, std::string_view text) {
  switch (column.type) {
    case Type::id: return read_id(column, text);
    case Type::name: return read_name(text);
    case Type::names: return read_names(column, text);
    case Type::steps: return read_steps(with_plain_colons(with_plain_spaces(text)));
    case Type::text: return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
    case Type::file: return read_path(column, text);
    case Type::choice: return read_choice(column, text);
    case Type::trigger: return read_trigger(with_plain_colons(text));
    case Type::condition:
    case Type::formula: return read_formula(text);
    default: return read_number(column, text);
  }
}

}  // namespace

Result<std::string, Refusal> read_cell(const Column& column, std::string_view text) {
  if (text.size() > max_text_bytes) return Refusal{fmt::format("is longer than {} bytes", max_text_bytes)};
  if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
    return Refusal{"is not UTF-8 text; save the table as UTF-8"};
  }
  if (is_spreadsheet_error(text)) return Refusal{"is a spreadsheet's error, where a value should be"};
  CellText cell = read_by_type(column, text);
  if (cell && *cell == column.fallback) cell->clear();
  return cell;
}

Result<Done, Refusal> check_rounding(std::string_view number) {
  const std::optional<Decimal> rounded = parse_decimal(number);
  if (!rounded) return Done{};
  // libc++ 16, which the verifier is built with too, has no from_chars for a double.
  const double exact = std::strtod(std::string(number).c_str(), nullptr);
  const double loss = std::abs(static_cast<double>(rounded->raw) / Decimal::scale - exact);
  if (std::abs(exact) >= 1 || loss <= 0.01 * std::abs(exact)) return Done{};
  // Nobody types five digits of so small a number. A formula or an exporter gives them, and gives 4.37114e-08 for 0.
  std::string digits = replaced(number.substr(0, number.find_first_of("eE")), ".", "");
  digits.erase(digits.find_last_not_of('0') + 1);
  const bool is_calculated = digits.size() - digits.find_first_of("123456789") >= 5;
  if (is_calculated && (rounded->raw != 0 || std::abs(exact) < 1e-6)) return Done{};
  return Refusal{fmt::format("would be rounded to {}, since a number has four decimal places", to_string(*rounded))};
}

bool has_operator(std::string_view text) {
  const std::string plain = ascii_lower(narrowed(text));
  const auto holds = [&](const char* part) { return plain.find(part) != std::string::npos; };
  return plain.find_first_of("*(<>=_") != std::string::npos || plain.find('+', 1) != std::string::npos ||
         std::ranges::any_of(std::array{" - ", " / ", "source.", "target.", "other.", "each.", "hit.", "skill."},
                             holds);
}

std::string header_name(std::string_view cell) { return ascii_lower(trimmed(cell)); }

std::string narrowed(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return std::string(text);
  constexpr int full_width_offset = 0xFEE0;
  std::string plain;
  while (!text.empty()) {
    const bool in_block = text.size() >= 3 && text[0] == '\xEF';
    const int code = in_block ? (0xF000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F)) - full_width_offset : 0;
    const bool is_wide = code >= '!' && code <= '~';
    plain += is_wide ? static_cast<char>(code) : text.front();
    text.remove_prefix(is_wide ? 3 : 1);
  }
  return replaced(replaced(with_plain_spaces(plain), "\u202F", " "), "\u2212", "-");
}

bool is_spreadsheet_error(std::string_view text) {
  if (text.starts_with("Err:")) return text.size() == 7 && is_digits(text.substr(4));
  if (text.size() < 4 || text.front() != '#') return text == "#NV";
  // Each language has its own words, such as #BEZUG!, #溢出! and #N/D, but none has a small Latin letter or a space.
  const bool is_not_available = text.size() <= 6 && text.find('/') != std::string_view::npos;
  return (text.ends_with('!') || text.ends_with('?') || is_not_available || text == "#GETTING_DATA") &&
         text.find_first_of("abcdefghijklmnopqrstuvwxyz #", 1) == std::string_view::npos &&
         text.find_first_not_of("#!?/0123456789") != std::string_view::npos;
}

TriggerText split_trigger(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto names = enum_names<sim::TriggerKind>;
  return {static_cast<sim::TriggerKind>(std::ranges::find(names, text.substr(0, colon)) - names.begin()),
          colon == std::string_view::npos ? "" : text.substr(colon + 1)};
}

std::string_view button_in(std::string_view trigger) {
  const TriggerText split = split_trigger(trigger);
  return sim::names_button(split.kind) ? split.subject : "";
}

std::optional<sim::Flick> flick_in(std::string_view step) {
  constexpr std::string_view prefix = "move:";
  return step.starts_with(prefix) ? enum_named<sim::Flick>(step.substr(prefix.size())) : std::nullopt;
}

std::string range_text(const Column& column) {
  return fmt::format("{} to {}", to_string(column.least), to_string(column.most));
}

}  // namespace riposte::pack
