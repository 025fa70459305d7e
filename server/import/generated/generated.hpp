#pragma once

#include <filesystem>
#include <span>

#include "io/drafts.hpp"
#include "pack/load/source.hpp"

// The rows that commands make for a pack. They are kept in files of their own, so that no command has to change a
// designer's. docs/reference/content/packs.md says how they combine with the rows that are typed.
//
// A `pack` here is the path of one layer: a folder, a workbook or a table of text.

namespace riposte::import {

enum class Generated : std::uint8_t {
  imports,  ///< What single bakes and the imports of levels have written, each in place of its own earlier rows.
  clips,    ///< All that the table `clips` gives. Each bake writes it afresh.
};

/// Where the pack's levels and models are.
std::filesystem::path folder_of(const std::filesystem::path& pack);

/// Those that are there. A folder has its own, and those of the spreadsheets in it.
std::vector<std::filesystem::path> generated_folders(const std::filesystem::path& pack, Generated kind);
/// The one to write to. It may not be there yet.
std::filesystem::path generated_folder(const std::filesystem::path& pack, Generated kind);

/// Adds them to the pack's typed rows, which `layer` holds. It gives warnings of the rows that others hide.
pack::Problems add_generated(pack::Source& layer, const std::filesystem::path& pack, Generated kind);

/// As a generated file holds it.
std::string generated_text(const pack::SourceTable& table);

/// Puts rows among the pack's imports, in place of those of the same track, state, part or arena. Errors name the file.
Result<> draft_imports(const std::filesystem::path& pack, std::span<const pack::SourceTable> tables,
                       io::Drafts& drafts);

/// It makes the folders that the file needs.
Result<> draft_in_folders(const std::filesystem::path& file, std::string_view bytes, io::Drafts& drafts);

}  // namespace riposte::import
