#include "cli/files.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include <fmt/core.h>

#include "io/files.hpp"

namespace riposte::cli {

namespace fs = std::filesystem;

namespace {

/// XML, HTML, or a balance CSV, which a spreadsheet may have saved again with a byte order mark and quotes.
bool is_report(const fs::path& path) {
  std::string start(11, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.front() == '<' || start.find("variant") != std::string::npos;
}

}  // namespace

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

Result<> check_output(const std::string& path, const std::vector<std::string>& packs) {
  std::error_code error;
  if (path.empty()) return Done{};
  if (fs::is_directory(path, error)) return Error{path + ": is a folder"};
  if (!fs::is_directory(fs::absolute(path, error).parent_path(), error))
    return Error{path + ": cannot be written: there is no such folder"};
  if (fs::is_regular_file(path, error) && fs::file_size(path, error) > 0 && !is_report(path))
    return Error{path + ": is not a report, so it is not replaced"};
  const fs::path extension = fs::path(path).extension();
  const auto holds_it = [&](const std::string& pack) {
    return fs::equivalent(pack, fs::absolute(path, error).parent_path(), error);
  };
  if (extension != ".html" && extension != ".xml" && std::ranges::any_of(packs, holds_it))
    return Error{path + ": is in the folder of the pack, where it could be taken for a table"};
  return Done{};
}

Result<> write_output(const std::string& path, const std::string& text) {
  if (path.empty() || (std::ofstream(path, std::ios::binary) << text).flush()) return Done{};
  return Error{path + ": cannot be written: " + io::last_system_error()};
}

}  // namespace riposte::cli
