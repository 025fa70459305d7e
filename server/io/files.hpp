#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace riposte::io {

/// A whole file of at most `limit` bytes. An error gives the cause, and leaves naming the file to the caller.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit);

/// What the system says of the last call that failed on this thread.
std::string last_system_error();

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

}  // namespace riposte::io
