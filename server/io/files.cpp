#include "io/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>

namespace riposte::io {

std::string last_system_error() { return std::generic_category().message(errno); }

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  const Error too_large{fmt::format("is larger than the limit of {} bytes", limit)};
  std::error_code unknown;
  if (std::filesystem::is_directory(path, unknown)) return Error{"is a folder, not a file"};
  if (std::filesystem::file_size(path, unknown) > limit && !unknown) return too_large;
  std::ifstream file(path, std::ios::binary);
  if (!file) return Error{"cannot be opened: " + last_system_error()};

  // A pipe has no size to ask for, so the limit is also held while reading.
  std::string text;
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > limit) return too_large;
  }
  if (file.bad()) return Error{"cannot be read: " + last_system_error()};
  return text;
}

}  // namespace riposte::io
