#pragma once

#include <cstdint>
#include <filesystem>

#include "replay/format/records.hpp"

namespace riposte::replay {

/// A recording that needs no other file: `head`, then the bytes of the original from `from` up to `to`, and `tail`.
struct Export {
  Bytes head;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  Bytes tail;
};

/// It reads only the two ends of the file, as far as that goes now. One that is whole already, or that cannot be read
/// as a recording, stays as it is. Errors leave naming the file to the caller.
Result<Export> export_recording(const std::filesystem::path& path);

/// For a header whose level has not been found.
Error lack_of_level(const Header& header);

}  // namespace riposte::replay
