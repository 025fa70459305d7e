#include "cli/files.hpp"

#include <set>

#include <fmt/core.h>

#include "cli/objects.hpp"
#include "cli/terminal.hpp"

namespace riposte::cli {

namespace fs = std::filesystem;

namespace {

void find_objects(const std::string& url, const char* extension, const char* what, std::vector<Found>& found) {
  const Result<Bucket> opened = Bucket::open(url);
  const auto urls = opened ? opened->find(extension) : opened.error();
  if (!urls) return found.push_back({url, true, urls.error().message});
  for (const std::string& each : *urls) found.push_back({each});
  if (urls->empty()) found.push_back({url, true, fmt::format("has no {} ({} files)", what, extension)});
}

}  // namespace

std::vector<Found> find_files(const std::vector<std::string>& paths, const char* extension, const char* what) {
  std::vector<Found> found;
  for (const std::string& path : paths) {
    if (bucket::is_s3_url(path) && !ascii_lower(path).ends_with(extension)) {
      find_objects(path, extension, what, found);
      continue;
    }
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      found.push_back({path, true});
      continue;
    }
    std::set<fs::path> within;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      if (ascii_lower(entry->path().extension().string()) == extension) within.insert(entry->path());
    }
    for (const fs::path& file : within) found.push_back({file});
    if (error || within.empty())
      found.push_back(
          {path, true,
           error ? "cannot be read: " + error.message() : fmt::format("has no {} ({} files)", what, extension)});
  }
  return found;
}

Result<> write_output(const std::string& path, const std::string& text) {
  if (path.empty()) return Done{};
  if (bucket::is_s3_url(path)) {
    const Result<Bucket> opened = Bucket::open(path);
    const Result<> put = opened ? opened->put(opened->key(), text) : opened.error();
    return put ? put : Error{path + ": " + put.error().message};
  }
  io::Drafts drafts;
  const Result<fs::path> draft = drafts.add(path, text);
  return draft ? drafts.commit_without_copies() : draft.error();
}

void tell_of(const io::Copies& copies) {
  for (const fs::path& copy : copies) complain("the earlier version is kept as " + copy.string());
}

}  // namespace riposte::cli
