#pragma once

#include "bake/clips/fit.hpp"
#include "pack/load/rows.hpp"
#include "pack/load/source.hpp"

// The tables that clips are baked into.

namespace riposte::bake {

double number_in(const pack::Row& row, std::string_view column);

void append_row(pack::SourceTable& table, std::vector<std::string> cells);

/// `track_keys`, with no rows yet.
pack::SourceTable track_table();
void add_track(pack::SourceTable& table, const std::string& track, const std::vector<Key>& keys);

/// That a pack can hold it. An error continues a sentence about the model's file.
Result<> check_cells(const pack::SourceTable& table);

}  // namespace riposte::bake
