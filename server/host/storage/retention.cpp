#include "host/storage/retention.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include <spdlog/spdlog.h>

#include "core/text.hpp"

namespace riposte::host {
namespace {

namespace fs = std::filesystem;

struct Stored {
  fs::file_time_type written;
  fs::path path;
  std::uintmax_t bytes = 0;
};

/// The oldest first. Links, folders and files of other names are not the server's, and are left out.
std::vector<Stored> recordings_in(const fs::path& folder) {
  std::vector<Stored> stored;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code gone;
    if (entry->path().extension() != ".rpl" || !fs::is_regular_file(entry->symlink_status(gone))) continue;
    const fs::file_time_type written = entry->last_write_time(gone);
    const std::uintmax_t bytes = gone ? 0 : entry->file_size(gone);
    if (!gone) stored.push_back({written, entry->path(), bytes});
  }
  if (error) spdlog::error("old recordings cannot be listed in {}: {}", printable(folder.string()), error.message());
  std::ranges::sort(stored, {}, [](const Stored& each) { return std::tie(each.written, each.path); });
  return stored;
}

}  // namespace

void prune(const fs::path& folder, const Retention& retention, const std::set<std::string>& open,
           fs::file_time_type now) {
  const std::vector<Stored> stored = recordings_in(folder);
  std::uintmax_t total = 0;
  for (const Stored& each : stored) total += each.bytes;
  for (const Stored& each : stored) {
    const bool is_old =
        retention.days > 0 && std::chrono::floor<std::chrono::days>(now - each.written).count() >= retention.days;
    const bool is_over = retention.mebibytes > 0 && total > std::uintmax_t{retention.mebibytes} << 20;
    if ((!is_old && !is_over) || open.contains(each.path.stem().string())) continue;
    std::error_code error;
    fs::remove(each.path, error);
    if (error) {
      spdlog::error("the recording {} cannot be deleted: {}", printable(each.path.string()), error.message());
    } else {
      spdlog::info("deleted the recording {}, by {}", printable(each.path.string()),
                   is_old ? "--keep-days" : "--keep-mib");
    }
    // Even if it stays, so that one file which cannot be deleted does not cost every newer one.
    total -= each.bytes;
  }
}

}  // namespace riposte::host
