#pragma once

#include <filesystem>
#include <span>

#include "core/result.hpp"
#include "pack/load/source.hpp"

namespace riposte::import {

/// A sheet for each table, under a frozen header with a note on each column. An error gives only the cause.
Result<> write_workbook(std::span<const pack::SourceTable> tables, const std::filesystem::path& file);

}  // namespace riposte::import
