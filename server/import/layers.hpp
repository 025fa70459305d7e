#pragma once

#include <functional>
#include <set>

#include "pack/load/source.hpp"
#include "pack/schema/tables.hpp"

namespace riposte::import {

/// Puts `layer` on top of `source`. docs/reference/content/packs.md says what it replaces.
void add_layer(pack::Source& source, pack::Source layer);

/// What a row stands for: its id, or the state, track or other owner that it is one of the rows of. `cell` gives the
/// row's text in a column.
std::vector<std::string> identity_of(const pack::Table& table,
                                     const std::function<std::string_view(std::string_view)>& cell);

/// Baked hurtboxes that others have replaced take their tracks with them. `tracks` are those that they had.
void drop_spare_tracks(std::vector<pack::SourceTable>& tables, std::set<std::string> tracks);

}  // namespace riposte::import
