#include "import/drafts.hpp"

#include <fstream>

#include <fmt/core.h>

#include "io/files.hpp"

namespace riposte::import {
namespace {

namespace fs = std::filesystem;

fs::path draft_of(const fs::path& file) {
  return file.parent_path() / fmt::format(".{}.new", file.filename().string());
}

bool are_same(const fs::path& first, const fs::path& second) {
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

/// Its draft gets its permissions, and if they differ, a copy of it is put aside.
void keep(const fs::path& file, std::error_code& error) {
  fs::permissions(draft_of(file), fs::status(file).permissions(), error);
  if (error || are_same(file, draft_of(file))) return;
  const fs::path folder = file.parent_path() / replaced_folder;
  fs::create_directory(folder, error);
  if (!error) fs::copy_file(file, folder / file.filename(), fs::copy_options::overwrite_existing, error);
}

}  // namespace

Drafts::~Drafts() {
  std::error_code ignored;
  for (const fs::path& file : files_) fs::remove(draft_of(file), ignored);
}

Result<fs::path> Drafts::add(const fs::path& file, std::string_view bytes) {
  std::error_code no_link;
  const fs::path linked = fs::is_symlink(file, no_link) ? fs::canonical(file, no_link) : file;
  files_.push_back(linked.empty() ? file : linked);
  std::ofstream draft(draft_of(files_.back()), std::ios::binary);
  draft << bytes;
  draft.close();
  if (!draft) return Error{file.string() + ": cannot be written: " + io::last_system_error()};
  return draft_of(files_.back());
}

Result<> Drafts::commit() {
  for (const fs::path& file : files_) {
    std::error_code error;
    if (fs::is_regular_file(file, error))
      keep(file, error);
    else
      error.clear();
    if (!error) fs::rename(draft_of(file), file, error);
    if (error) return Error{file.string() + ": cannot be written: " + error.message()};
  }
  return Done{};
}

}  // namespace riposte::import
