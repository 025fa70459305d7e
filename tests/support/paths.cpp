#include "support/paths.hpp"

#include <cstdlib>
#include <fstream>

#include "core/ensure.hpp"
#include "io/files.hpp"

namespace riposte::test {

namespace fs = std::filesystem;

fs::path source_path(const std::string& relative) { return fs::path(RIPOSTE_SOURCE) / relative; }
fs::path riposte_binary() { return RIPOSTE_BINARY; }

std::string read_text(const fs::path& file) {
  auto text = io::read_file(file, std::size_t{1} << 30);
  if (!text) throw std::runtime_error(file.string() + " " + text.error().message);
  return *std::move(text);
}

void write_text(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  ensure((std::ofstream(file, std::ios::binary) << text).good(), "a test can write its files");
}

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "riposte-test-XXXXXX";
  ensure(mkdtemp(pattern.data()) != nullptr, "a test can make a folder");
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace riposte::test
