#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace riposte::net {

/// A request's body that is too large to hold in memory. Its file has no name, so nothing is left of it after a crash.
class BodyFile {
 public:
  explicit BodyFile(const std::filesystem::path& folder);
  BodyFile(const BodyFile&) = delete;
  BodyFile& operator=(const BodyFile&) = delete;
  ~BodyFile();

  /// After a failure, it passes over the rest.
  void append(std::string_view bytes);

  /// All that was appended, which may be changed in place. The system keeps in memory only what it has room for. Call
  /// it once, and then look at `fault`.
  std::span<std::uint8_t> map();
  std::error_code fault() const { return fault_; }

 private:
  void note_fault();

  int descriptor_ = -1;
  std::size_t size_ = 0;
  std::span<std::uint8_t> mapped_;
  std::error_code fault_;
};

}  // namespace riposte::net
