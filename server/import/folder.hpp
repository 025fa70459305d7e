#pragma once

#include <filesystem>

#include "pack/pack.hpp"

namespace riposte::import {

/// Reads each `<table>.csv` of a folder. Other files, hidden files and spreadsheets' lock files are passed over.
pack::Source read_folder(const std::filesystem::path& folder);

/// Writes a file for every table, empty ones too, so that none is left over from an earlier export. No file is
/// replaced until all have been written.
Result<> write_folder(const pack::Pack& pack, const std::filesystem::path& folder);

/// The pack in `packs/builtin`, which is compiled into the program.
pack::Source builtin_source();

}  // namespace riposte::import
