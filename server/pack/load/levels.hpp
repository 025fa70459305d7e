#pragma once

#include <filesystem>
#include <string>

#include "io/drafts.hpp"
#include "pack/load/findings.hpp"
#include "pack/load/rows.hpp"

// A level is a file of its own, which a pack names by its hash.

namespace riposte::pack {

/// `mesh-` and 32 hexadecimal digits. The word keeps a spreadsheet from taking it for a number.
std::string level_name(ByteView bytes);

/// Where a level is kept among the files of a pack, or of a server's data.
std::filesystem::path level_path(const std::filesystem::path& folder, std::string_view name);

/// Adds a level to the files that are to be written there.
Result<> draft_level(const std::filesystem::path& folder, ByteView level, io::Drafts& drafts);

/// For the levels that are kept in that way.
LevelFinder levels_in(std::filesystem::path folder);

/// Sets `sheets.levels`. However many packs name one level, the program holds it once.
void read_levels(const Source& source, Sheets& sheets, Findings& findings);

}  // namespace riposte::pack
