#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/result.hpp"

namespace riposte::cli {

/// A recording that a command has been given. One in a store is fetched to a temporary file, which lasts as long as
/// this.
class RecordingFile {
 public:
  /// An error leaves naming it to the caller.
  static Result<RecordingFile> open(const std::string& name);

  /// As it was given.
  const std::string& name() const { return name_; }
  const std::string& path() const { return path_; }
  /// With its name wherever `text` has its path.
  std::string with_name(const std::string& text) const;

 private:
  struct TemporaryFolder;

  std::string name_;
  std::string path_;
  std::shared_ptr<TemporaryFolder> folder_;
};

}  // namespace riposte::cli
