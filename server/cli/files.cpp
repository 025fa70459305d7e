#include "cli/files.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include <fmt/core.h>

#include "pack/files.hpp"

namespace riposte::cli {

namespace fs = std::filesystem;

std::vector<Found> find_files(const std::vector<std::string>& paths, const char* extension, const char* what) {
  std::vector<Found> found;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      found.push_back({path, true});
      continue;
    }
    std::set<fs::path> within;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      if (entry->path().extension() == extension) within.insert(entry->path());
    }
    for (const fs::path& file : within) found.push_back({file});
    if (error || within.empty())
      found.push_back(
          {path, true,
           error ? "cannot be read: " + error.message() : fmt::format("has no {} ({} files)", what, extension)});
  }
  return found;
}

Result<> check_output(const std::string& path, const std::vector<Found>& inputs) {
  std::error_code error;
  if (path.empty()) return Done{};
  if (fs::is_directory(path, error)) return Error{path + ": is a folder"};
  if (!fs::is_directory(fs::absolute(path, error).parent_path(), error))
    return Error{path + ": cannot be written: there is no such folder"};
  std::string start(7, '\0');
  if (fs::is_regular_file(path, error)) std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const bool is_input =
      std::ranges::any_of(inputs, [&](const Found& input) { return fs::equivalent(input.path, path, error); });
  if (is_input || start == "RIPOSTE" || start == "RIPSEAL" || start == "SQLite ")
    return Error{path + ": is not a report, so it is not replaced"};
  return Done{};
}

Result<> write_output(const std::string& path, const std::string& text) {
  if (path.empty() || (std::ofstream(path, std::ios::binary) << text).flush()) return Done{};
  return Error{path + ": cannot be written: " + pack::last_system_error()};
}

}  // namespace riposte::cli
