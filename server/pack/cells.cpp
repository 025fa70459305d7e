#include "pack/cells.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "pack/limits.hpp"

namespace riposte::pack {
namespace {

using Cell = Result<std::string, Refusal>;

bool takes(const Column& column, std::string_view word) {
  return std::ranges::find(column.words, word) != column.words.end();
}

Cell read_name(std::string_view text) {
  if (text.size() > max_id_bytes) return Refusal{fmt::format("is longer than {} bytes", max_id_bytes)};
  if (has_control(text)) return Refusal{"has a line break or another control character"};
  return std::string(text);
}

Cell read_id(const Column& column, std::string_view text) {
  if ((text == "*" || text == "loop" || text == "stay") && !takes(column, text)) {
    return Refusal{"is a reserved word, and cannot be used here"};
  }
  if (text.starts_with('@') && !takes(column, "@")) return Refusal{"starts with @, which marks a group of states"};
  return read_name(text);
}

Cell read_choice(const Column& column, std::string_view text) {
  if (takes(column, text)) return std::string(text);
  return Refusal{fmt::format("is not one of {}", fmt::join(column.words, ", ")),
                 std::string(nearest_name(text, column.words))};
}

Cell read_names(const Column& column, std::string_view text) {
  std::set<std::string_view> names;
  for (const std::string_view name : words(text)) {
    if (auto read = column.words.empty() ? read_name(name) : read_choice(column, name); !read) return read;
    if (name.starts_with('@') || name.find(',') != std::string_view::npos) {
      return Refusal{"must be names between spaces, with no @ and no commas"};
    }
    names.insert(name);
  }
  return fmt::format("{}", fmt::join(names, " "));
}

/// What follows the trigger's colon, if it has one.
std::string_view subject_of(sim::TriggerKind kind) {
  if (kind == sim::TriggerKind::sequence) return "sequence";
  if (sim::names_tag(kind)) return "tag";
  return sim::names_button(kind) ? "button" : "";
}

Cell read_trigger(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::string_view kind = trimmed(text.substr(0, colon));
  const std::string_view subject = colon == std::string_view::npos ? "" : trimmed(text.substr(colon + 1));
  const std::string_view nearest = nearest_name(kind, trigger_names());
  const std::string_view noun = subject_of(split_trigger(nearest).kind);
  std::string placeholder(noun);
  std::ranges::transform(noun, placeholder.begin(), [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
  const std::string mended =
      noun.empty() ? std::string(nearest) : fmt::format("{}:{}", nearest, subject.empty() ? placeholder : subject);
  if (nearest != kind) return Refusal{"is not a trigger", mended};
  if (!noun.empty() && subject.empty()) return Refusal{fmt::format("needs a {}", noun), mended};
  if (noun.empty() && colon != std::string_view::npos) return Refusal{"takes no button", mended};
  return read_name(mended);
}

Cell read_steps(std::string_view text) {
  const std::vector<std::string_view> steps = words(text);
  if (steps.size() > sim::max_sequence_steps)
    return Refusal{fmt::format("has more than {} steps", sim::max_sequence_steps)};
  for (const std::string_view step : steps) {
    if (auto read = read_name(step); !read) return read;
    if (!button_in(step).empty() && step.starts_with("press:")) continue;
    if (std::ranges::find(flick_names(), step) != flick_names().end()) continue;
    return Refusal{fmt::format("has the step {}, which is neither press:BUTTON nor one of {}", in_quotes(step),
                               fmt::join(flick_names(), ", "))};
  }
  return fmt::format("{}", fmt::join(steps, " "));
}

Cell read_number(const Column& column, std::string_view text) {
  if (column.type == Type::flag) {
    const std::string word = ascii_lower(text);
    if (word == "true" || word == "yes") return std::string("1");
    if (word == "false" || word == "no") return std::string("0");
  }
  const auto value = parse_decimal(text);
  if (!value) {
    if (column.type == Type::flag) return Refusal{"is not 0 or 1"};
    return Refusal{"is not a number; write one like 1250.5, with no unit and no thousands separator"};
  }
  if (*value < column.least || *value > column.most) return Refusal{"is not in the range " + range_text(column)};
  if (column.type != Type::decimal && !value->is_whole()) return Refusal{"is not a whole number"};
  return to_string(*value);
}

Cell read_by_type(const Column& column, std::string_view text) {
  switch (column.type) {
    case Type::id: return read_id(column, text);
    case Type::name: return read_name(text);
    case Type::names: return read_names(column, text);
    case Type::steps: return read_steps(text);
    case Type::text: return std::string(text);
    case Type::choice: return read_choice(column, text);
    case Type::trigger: return read_trigger(text);
    default: return read_number(column, text);
  }
}

}  // namespace

Result<std::string, Refusal> read_cell(const Column& column, std::string_view text) {
  if (text.size() > max_text_bytes) return Refusal{fmt::format("is longer than {} bytes", max_text_bytes)};
  if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
    return Refusal{"is not UTF-8 text; save the table as UTF-8"};
  }
  Cell cell = read_by_type(column, text);
  if (cell && *cell == column.fallback) cell->clear();
  return cell;
}

TriggerText split_trigger(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto names = trigger_names();
  return {static_cast<sim::TriggerKind>(std::ranges::find(names, text.substr(0, colon)) - names.begin()),
          colon == std::string_view::npos ? "" : text.substr(colon + 1)};
}

std::string_view button_in(std::string_view trigger) {
  const TriggerText split = split_trigger(trigger);
  return sim::names_button(split.kind) ? split.subject : "";
}

std::string range_text(const Column& column) {
  return fmt::format("{} to {}", to_string(column.least), to_string(column.most));
}

}  // namespace riposte::pack
