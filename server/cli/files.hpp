#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/result.hpp"

namespace riposte::cli {

struct Found {
  std::filesystem::path path;
  bool is_named = false;  ///< It was given itself, and not found in a folder.
  std::string fault;      ///< Of a folder that has nothing to give.
};

/// Each of `paths`, or for a folder, the files anywhere under it that have `extension`, in order. `what` is their name.
std::vector<Found> find_files(const std::vector<std::string>& paths, const char* extension, const char* what);

/// Whether a report could go to `path`, which is asked before the work that it reports. Only an earlier report is
/// replaced, and no table is added to the folder of one of `packs`. An empty path is fine.
Result<> check_output(const std::string& path, const std::vector<std::string>& packs);

/// It does nothing if the path is empty.
Result<> write_output(const std::string& path, const std::string& text);

}  // namespace riposte::cli
