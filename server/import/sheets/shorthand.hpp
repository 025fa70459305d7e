#pragma once

#include "pack/load/source.hpp"
#include "pack/schema/tables.hpp"

// Transitions that are written in columns of `states`, such as `on_press:attack`. docs/reference/content/packs.md gives
// the forms.

namespace riposte::import {

/// `column` is in lower case.
bool is_shorthand(const pack::Table& table, std::string_view column);

/// Blanks those columns of `table`, and gives a table of transitions for each.
std::vector<pack::SourceTable> take_shorthand(pack::SourceTable& table, pack::Problems& problems);

}  // namespace riposte::import
