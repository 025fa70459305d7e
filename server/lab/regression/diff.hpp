#pragma once

#include <filesystem>

#include "core/result.hpp"
#include "report/json.hpp"

namespace riposte::lab {

/// Compares two recordings by what they hold, with no simulation. It gives what `replay diff --json` prints. An error
/// names the file.
Result<report::Json> diff_recordings(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace riposte::lab
