#pragma once

#include <filesystem>

#include "import/sheets/grid.hpp"
#include "pack/pack.hpp"

namespace riposte::import {

enum class Format : std::uint8_t { other, text, workbook, unread };

/// By its name. `unread` is a spreadsheet of a kind that is not read.
Format format_of(const std::filesystem::path& file);

/// The table that a file of text is named for.
std::string table_name(const std::filesystem::path& file);

/// What a folder holds, in order. Hidden files, notes and spreadsheets' lock files are left out.
Result<std::vector<std::filesystem::path>> files_in(const std::filesystem::path& folder);
/// Whether it is read, if it is in a pack's folder.
bool is_table_file(const std::filesystem::path& file);
/// Those of a folder's files that are read.
Result<std::vector<std::filesystem::path>> table_files(const std::filesystem::path& folder);

// `encoding`, if not empty, is that of the files of text that are not Unicode.

/// A folder or a spreadsheet, without the rows that have been generated for it. It may have no tables.
pack::Source read_typed(const std::filesystem::path& pack, const std::string& encoding);

pack::Source read_folder(const std::filesystem::path& folder, const std::string& encoding = "");
/// A workbook, or one table as text.
pack::Source read_spreadsheet(const std::filesystem::path& file, const std::string& encoding = "");

/// The pack in `packs/builtin`, which is compiled into the program.
pack::Source builtin_source();

}  // namespace riposte::import
