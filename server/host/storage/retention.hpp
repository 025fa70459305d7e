#pragma once

#include <chrono>
#include <filesystem>
#include <set>
#include <string>

namespace riposte::host {

/// How long recordings are kept, and how much of them. A zero is no limit.
struct Retention {
  std::uint32_t days = 0;
  std::uint32_t mebibytes = 0;

  bool is_set() const { return days > 0 || mebibytes > 0; }
};

/// Deletes the recordings in `folder` that were last written too long before `now`, and then the oldest until the rest
/// fit. Those of the `open` matches count toward the size, but stay. It logs what it deletes, and what it cannot.
void prune(const std::filesystem::path& folder, const Retention& retention, const std::set<std::string>& open,
           std::filesystem::file_time_type now);

}  // namespace riposte::host
