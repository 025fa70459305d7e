#pragma once

#include "pack/load/source.hpp"

namespace riposte::import {

/// Whose rows count, if both have some for one track, one state's motions or one part.
enum class Winner : std::uint8_t { typed, generated };

/// Adds generated tables to those of their own layer. In a row that has an id, they fill only the blank cells. It gives
/// warnings of the rows that are hidden where that is unlikely to be meant.
pack::Problems merge_generated(std::vector<pack::SourceTable>& layer, std::vector<pack::SourceTable> generated,
                               Winner winner);

/// The row of `models` that the import of an arena's level writes.
inline std::string level_model_id(const std::string& arena) { return arena + "_level"; }

/// An export, or a SQLite pack, has what an import of a level gave among its typed rows. This takes that out for each
/// arena of `imported`, so that the new import counts.
void drop_earlier_levels(std::vector<pack::SourceTable>& layer, const std::vector<pack::SourceTable>& imported);

/// The reverse of merging: it takes out of a pack's tables, as `Pack::to_tables` gives them, what `baked` would add.
void take_out_baked(std::vector<pack::SourceTable>& whole, const std::vector<pack::SourceTable>& baked);

}  // namespace riposte::import
