#pragma once

#include <filesystem>
#include <vector>

#include "core/result.hpp"

namespace riposte::import {

/// Beside a file that has been replaced, this has it as it last was.
inline constexpr const char* replaced_folder = ".replaced";

/// Hidden files that take the places of others once all have been written. Errors name the file.
class Drafts {
 public:
  Drafts() = default;
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  /// Those that were not committed are removed.
  ~Drafts();

  /// Gives the draft's own path.
  Result<std::filesystem::path> add(const std::filesystem::path& file, std::string_view bytes);
  Result<> commit();

 private:
  std::vector<std::filesystem::path> files_;
};

}  // namespace riposte::import
