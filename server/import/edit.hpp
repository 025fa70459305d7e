#pragma once

#include <filesystem>
#include <span>

#include "io/drafts.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// Puts rows into a designer's own folder or workbook, as a layer would: in place of those of the same track or state.
/// All else in its files stays as it is. It stores `level` with them, if there is one. Errors name the file.
Result<io::Copies> replace_rows(const std::filesystem::path& pack, std::span<const pack::SourceTable> tables,
                                const std::string& encoding, ByteView level = {});

}  // namespace riposte::import
