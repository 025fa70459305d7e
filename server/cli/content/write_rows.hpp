#pragma once

#include <string>
#include <vector>

#include "io/drafts.hpp"
#include "pack/load/source.hpp"

namespace riposte::cli {

/// Puts generated rows, and a level if there is one, into a pack of any kind. An empty error has been told already.
Result<io::Copies> write_rows(const std::string& pack, const std::vector<pack::SourceTable>& tables,
                              const std::string& encoding, ByteView level = {});

}  // namespace riposte::cli
