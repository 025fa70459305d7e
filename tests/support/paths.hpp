#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace riposte::test {

/// A path in the checkout.
std::filesystem::path source_path(const std::string& relative);
std::filesystem::path riposte_binary();

std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

/// A new, empty folder that goes when this does.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace riposte::test
