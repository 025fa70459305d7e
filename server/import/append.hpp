#pragma once

#include <filesystem>
#include <span>

#include "io/drafts.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// Adds rows to the ends of a folder's tables of text, and starts the tables that it lacks. All that is there stays as
/// it is. A table that is in a workbook is refused. Errors name the file.
Result<> append_rows(const std::filesystem::path& folder, std::span<const pack::SourceTable> tables,
                     const std::string& encoding, io::Drafts& drafts);

}  // namespace riposte::import
