#pragma once

#include <functional>

#include "pack/load/source.hpp"
#include "pack/schema/tables.hpp"

namespace riposte::import {

/// Puts `layer` on top of `source`. docs/designers/content.md says what it replaces.
void add_layer(pack::Source& source, pack::Source layer);

/// For a table that has an `imported_arena`: whether it replaces a row. `cell` gives that row's text in a column.
bool is_imported(const pack::SourceTable& table, const std::function<std::string_view(std::string_view)>& cell);

/// What a row stands for: its id, or the state, track or other owner that it is one of the rows of. `cell` gives the
/// row's text in a column.
std::vector<std::string> identity_of(const pack::Table& table,
                                     const std::function<std::string_view(std::string_view)>& cell);

}  // namespace riposte::import
