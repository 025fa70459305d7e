#pragma once

#include "report/json.hpp"

// A balance run, from what `balance --json` prints.

namespace riposte::report {

/// One HTML page that loads nothing and runs no script.
std::string balance_page(const Json& balance);

/// Lines for a terminal.
std::vector<std::string> balance_lines(const Json& balance);

/// `61.0%`, or with `is_change`, `+4.0`.
std::string percent(const Json& rate, bool is_change = false);

/// The settings that its matches were played under, as a sentence.
std::string settings_text(const Json& balance);

/// What a variant is called: in a sweep, its cell and its value.
std::string title_of(const Json& balance, const Json& variant);

}  // namespace riposte::report
