#pragma once

#include <string>

#include "core/result.hpp"

namespace riposte::bucket {

/// Where some objects are, and how to sign for them.
struct S3Options {
  std::string bucket;
  std::string prefix;    ///< Empty, or it ends in a slash.
  std::string endpoint;  ///< Empty: Amazon's, for the region.
  std::string region;
  std::string access_key;
  std::string secret_key;
  std::string session_token;
  std::string trusted;  ///< A file of PEM certificates. Empty: the system's.

  /// As `s3://BUCKET/PREFIX`.
  std::string url() const { return "s3://" + bucket + '/' + prefix; }
};

inline bool is_s3_url(std::string_view text) { return text.starts_with("s3://"); }

/// From `s3://BUCKET/PREFIX` and the usual `AWS_` variables. No error holds a secret.
Result<S3Options> s3_options(std::string_view url);

}  // namespace riposte::bucket
