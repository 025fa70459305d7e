#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/enum_names.hpp"
#include "core/result.hpp"
#include "pack/schema/tables.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::pack {

struct Refusal {
  std::string message;  ///< Continues a sentence that starts with the cell's text.
  std::string suggestion;
};

/// The canonical text of a cell that is not blank: blank if it says the default.
Result<std::string, Refusal> read_cell(const Column& column, std::string_view text);

/// Refuses a plain number that four decimal places would change by over 1%, such as 0.00004. Any other text passes.
/// It is for what a designer writes: a stored pack is read as it always was.
Result<Done, Refusal> check_rounding(std::string_view number);

/// Whether text is plainly meant as a formula, and not as a number with a unit, a date or a word.
bool has_operator(std::string_view text);

/// The column that a header's cell names.
std::string header_name(std::string_view cell);

/// Full-width ASCII, as an East Asian keyboard types it, made plain; and likewise spaces and minus signs.
std::string narrowed(std::string_view text);

/// Whether `text` is what a spreadsheet shows for a formula that failed, such as `#REF!`.
bool is_spreadsheet_error(std::string_view text);

struct TriggerText {
  sim::TriggerKind kind{};
  std::string_view subject;  ///< Its button, sequence or tag, if it has one.
};

/// Splits a trigger's canonical text.
TriggerText split_trigger(std::string_view text);

/// The button that a trigger or a sequence's step names, if any.
std::string_view button_in(std::string_view trigger);

/// The flick that a step such as `move:left` names, if any.
std::optional<sim::Flick> flick_in(std::string_view step);

/// Such as "0 to 1", for a numeric column.
std::string range_text(const Column& column);

}  // namespace riposte::pack
