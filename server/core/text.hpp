#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riposte {

bool is_utf8(std::string_view text);

/// Whether UTF-8 `text` has a control character, such as a line break or an escape.
bool has_control(std::string_view text);

/// Without leading and trailing white space, no-break and ideographic spaces included.
std::string_view trimmed(std::string_view text);

std::string ascii_lower(std::string_view text);

/// With `to` for each `from`, which is not empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The parts of `text` between spaces.
std::vector<std::string_view> words(std::string_view text);

/// `text` made safe for one line of a terminal or a log: control characters and broken UTF-8 become \xNN.
std::string printable(std::string_view text);

/// A user's text as a message shows it: printable, in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// The name that the fewest edits turn `text` into, the first of equals. Empty if there are no names.
std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names);

/// `; did you mean "<nearest name>"?`, or nothing if there are no names.
std::string did_you_mean(std::string_view text, std::span<const std::string_view> names);

}  // namespace riposte
