#pragma once

#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "import/export.hpp"

// Baking what a pack's table `clips` asks for, and telling when that is due.

namespace riposte::cli {

enum class BakeReport : std::uint8_t { table, json, nothing };

/// It bakes the last layer. The layers below are only read.
Exit bake_pack(const PackChoice& choice, BakeReport report);

/// Likewise, whenever that layer is stale, until the program is stopped.
[[noreturn]] void watch_and_bake(const PackChoice& choice, BakeReport report);

bool has_clips(const pack::Source& source);

/// For each layer whose baked rows are stale, and for rows that are both typed and generated. It reads the pack again.
pack::Problems warnings_of_generated(const PackChoice& choice, bool with_clips);

/// Nothing if the pack has no clips, or if what they gave cannot be told from its other rows.
std::optional<import::BakedApart> baked_apart(const PackChoice& choice, const pack::Pack& whole);

}  // namespace riposte::cli
