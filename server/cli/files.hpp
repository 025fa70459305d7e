#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/drafts.hpp"

namespace riposte::cli {

struct Found {
  std::filesystem::path path;
  bool is_named = false;  ///< It was given itself, and not found in a folder.
  std::string fault;      ///< Of a folder that has nothing to give.
};

/// Each of `paths`, or for a folder or a prefix in a store, the files anywhere under it that have `extension`, in
/// order. `what` is their name.
std::vector<Found> find_files(const std::vector<std::string>& paths, const char* extension, const char* what);

/// It writes all of the text or none. It does nothing if the path is empty.
Result<> write_output(const std::string& path, const std::string& text);

/// Says on standard error where they are.
void tell_of(const io::Copies& copies);

}  // namespace riposte::cli
