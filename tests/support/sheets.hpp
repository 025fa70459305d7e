#pragma once

#include <map>

#include "import/folder.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {

/// Their bytes, by name.
using Files = std::map<std::string, std::string>;

inline pack::Source source_of(const Files& files, const std::string& encoding = "") {
  const TempFolder folder;
  for (const auto& [name, bytes] : files) write_text(folder / name, bytes);
  return import::read_folder(folder.path(), encoding);
}

inline std::uint64_t hash_of(const Files& files, const std::string& encoding = "") {
  return checked(source_of(files, encoding)).hash();
}

}  // namespace riposte::test
