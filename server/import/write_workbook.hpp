#pragma once

#include <filesystem>

#include "pack/pack.hpp"

namespace riposte::import {

/// A sheet for every table, under a frozen header with a note on each column. The file is replaced in one step.
Result<> write_workbook(const pack::Pack& pack, const std::filesystem::path& file);

}  // namespace riposte::import
