#pragma once

#include <filesystem>

#include "import/grid.hpp"
#include "pack/pack.hpp"

namespace riposte::import {

enum class Format : std::uint8_t { other, text, workbook, unread };

/// By its name. `unread` is a spreadsheet of a kind that is not read.
Format format_of(const std::filesystem::path& file);

/// The table that a file of text is named for.
std::string table_name(const std::filesystem::path& file);

/// The files that make up a folder's pack, in order. Hidden files, notes and spreadsheets' lock files are left out.
Result<std::vector<std::filesystem::path>> table_files(const std::filesystem::path& folder);

// `encoding`, if not empty, is that of the files of text that are not Unicode.

pack::Source read_folder(const std::filesystem::path& folder, const std::string& encoding = "");
/// A workbook, or one table as text.
pack::Source read_spreadsheet(const std::filesystem::path& file, const std::string& encoding = "");

/// Writes a file for every table, empty ones too, so that none is left over from an earlier export. No file is
/// replaced until all have been written.
Result<> write_folder(const pack::Pack& pack, const std::filesystem::path& folder);

/// The pack in `packs/builtin`, which is compiled into the program.
pack::Source builtin_source();

}  // namespace riposte::import
