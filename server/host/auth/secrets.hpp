#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include "core/result.hpp"

namespace riposte::host {

/// Where a secret is to come from. With neither, it is the data folder's own.
struct SecretSource {
  std::string text;
  std::filesystem::path file;
};

/// A secret has several lines while it is being replaced. The first signs, and any of them is accepted. Among
/// several, one that starts with `#` is a comment.
std::vector<std::string> secret_lines(std::string_view secret);

/// One that may change while the server runs. Any thread may use it.
class Secret {
 public:
  std::string get() const {
    const std::scoped_lock lock(mutex_);
    return text_;
  }
  /// Whether it differs from the last.
  bool set(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(text_, text) != text;
  }

 private:
  mutable std::mutex mutex_;
  std::string text_;
};

/// `name` is its flag's, without dashes in front, and that of its file in `folder`. If `may_generate`, and there is no
/// such file, one is made that only its owner can read. No error holds any part of a secret.
Result<std::string> find_secret(const SecretSource& source, const std::filesystem::path& folder,
                                const std::string& name, bool may_generate);

/// From the system's secure source.
std::string random_hex(std::size_t bytes);
std::uint64_t random_word();

/// HMAC-SHA-256, in hex.
std::string signature_of(std::string_view text, std::string_view secret);

/// In a time that does not tell where they differ.
bool are_same(std::string_view first, std::string_view second);

}  // namespace riposte::host
