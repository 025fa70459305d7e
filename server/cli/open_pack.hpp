#pragma once

#include <string>

#include "pack/pack.hpp"

namespace riposte::cli {

/// Reads a SQLite file or a folder of tables, or the built-in pack if `path` is empty.
/// Problems have been listed on standard error when it returns them.
Result<pack::Pack, pack::Problems> open_pack(const std::string& path);

/// Likewise, but it prints nothing.
Result<pack::Pack, pack::Problems> read_pack(const std::string& path);

}  // namespace riposte::cli
