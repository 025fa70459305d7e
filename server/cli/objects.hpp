#pragma once

#include <memory>
#include <optional>

#include "bucket/s3.hpp"

// Paths that start with s3://, for the commands that take them in place of files.

namespace riposte::cli {

/// One bucket, with keys from its root. It is for one thread.
class Bucket {
 public:
  /// Of any path in it. Errors, here and below, leave naming the path to the caller.
  static Result<Bucket> open(const std::string& url);

  /// What follows the bucket's name in that path.
  const std::string& key() const { return key_; }
  std::string url_of(const std::string& key) const { return root_ + key; }
  bucket::S3& store() const { return *store_; }

  /// Nothing if there is no such object.
  Result<std::optional<std::string>> get(const std::string& key) const;
  Result<> put(const std::string& key, std::string bytes) const;
  /// The URLs of the objects anywhere under `key()` whose names end in `extension`, in order.
  Result<std::vector<std::string>> find(std::string_view extension) const;

 private:
  std::string root_;
  std::string key_;
  std::unique_ptr<bucket::S3> store_;
};

/// Of a file or an object.
Result<std::string> read_path(const std::string& path, std::size_t most_bytes);

}  // namespace riposte::cli
