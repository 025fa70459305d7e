#pragma once

#include <string>

#include "pack/pack.hpp"

namespace riposte::cli {

/// A pack as the command line gives it.
struct PackChoice {
  /// Folders, workbooks, single tables and SQLite files, the lowest first. With none, it is the built-in pack.
  std::vector<std::string> layers;
  std::string encoding;

  /// For messages.
  std::string name() const;
};

/// Its layers, put together but not checked.
pack::Source read_source(const PackChoice& choice);

/// Problems have been listed on standard error when it returns.
Result<pack::Pack, pack::Problems> open_pack(pack::Source source);
inline Result<pack::Pack, pack::Problems> open_pack(const PackChoice& choice) { return open_pack(read_source(choice)); }

/// Likewise, but it prints nothing.
Result<pack::Pack, pack::Problems> read_pack(const PackChoice& choice);

void warn_of(const pack::Problems& warnings);

}  // namespace riposte::cli
