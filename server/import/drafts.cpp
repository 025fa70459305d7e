#include "import/drafts.hpp"

#include <fstream>

#include <fmt/core.h>

#include "pack/files.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

fs::path draft_of(const fs::path& file) {
  return file.parent_path() / fmt::format(".{}.new", file.filename().string());
}

}  // namespace

Drafts::~Drafts() {
  std::error_code ignored;
  for (const fs::path& file : files_) fs::remove(draft_of(file), ignored);
}

Result<fs::path> Drafts::add(const fs::path& file, std::string_view bytes) {
  files_.push_back(file);
  std::ofstream draft(draft_of(file), std::ios::binary);
  draft << bytes;
  draft.close();
  if (!draft) return Error{file.string() + ": cannot be written: " + pack::last_system_error()};
  return draft_of(file);
}

Result<> Drafts::commit() {
  for (const fs::path& file : files_) {
    std::error_code error;
    fs::rename(draft_of(file), file, error);
    if (error) return Error{file.string() + ": cannot be written: " + error.message()};
  }
  return Done{};
}

}  // namespace riposte::import
