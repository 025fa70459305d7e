#include "import/save_watch.hpp"

#include <utility>

#include <fmt/core.h>
#include <sys/stat.h>

#include "import/folder.hpp"
#include "import/generated/generated.hpp"
#include "import/strays.hpp"

namespace riposte::import {
namespace {

/// The time of a change of status also tells of a file that was put back with its old date.
std::string mark_of(const std::filesystem::path& file, bool by_status = true) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || (status.st_size == 0 && !by_status)) return {};
  const timespec& changed = by_status ? status.st_ctim : status.st_mtim;
  return fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec);
}

std::string marks_in(const std::filesystem::path& folder) {
  std::string marks;
  const auto files = files_in(folder);
  for (const std::filesystem::path& file : files ? *files : std::vector<std::filesystem::path>()) {
    if (is_table_file(file) || stray_in(file)) marks += mark_of(file);
  }
  return marks;
}

}  // namespace

SaveWatch::SaveWatch(std::vector<std::string> paths)
    : paths_(std::move(paths)), last_seen_(look()), last_told_(last_seen_) {}

bool SaveWatch::poll() {
  const std::string before = std::exchange(last_seen_, look());
  return before == last_seen_ && std::exchange(last_told_, before) != before;
}

std::string SaveWatch::look() const {
  std::string marks;
  for (const std::string& path : paths_) {
    if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
      marks += marks_in(path);
    } else {
      // SQLite may have written only to its log, whose status changes on each reading too.
      marks += mark_of(path) + mark_of(path + "-wal", false);
    }
    for (const Generated kind : {Generated::imports, Generated::clips}) {
      for (const std::filesystem::path& folder : generated_folders(path, kind)) marks += marks_in(folder);
    }
  }
  return marks;
}

}  // namespace riposte::import
