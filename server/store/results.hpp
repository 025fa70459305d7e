#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "core/result.hpp"
#include "store/migrations.hpp"

namespace riposte::store {

/// A server's database of the matches that it has taken on and their results. Any thread may use it. What it says it
/// has stored is on the disk. Times are Unix seconds.
class Results {
 public:
  struct MatchRegistration {
    std::string match;
    std::string key;  ///< Of the request that made it, or empty.
    std::string fingerprint;
    std::string token_key;
  };
  struct Stored {
    std::int64_t number = 0;
    std::string body;
  };
  struct Delivery {
    std::string match;
    int attempts = 0;
  };

  /// It makes the file if need be.
  static Result<std::unique_ptr<Results>> open(const std::filesystem::path& path);

  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results();

  // These fail if the disk does.

  Result<> register_match(const MatchRegistration& registration);
  Result<> unbook(const std::string& match);
  /// Writes as much as `register_match` does, and leaves nothing.
  Result<> try_writing();
  /// A match keeps its first result. With `to_deliver`, it is owed to the webhook.
  Result<> store(const std::string& match, const std::string& body, std::int64_t now, bool to_deliver);
  /// After the last, the result is no longer owed to the webhook.
  Result<> note_attempt(const std::string& match, bool is_last);

  // These throw SQLite's exception if the file cannot be read.

  bool is_booked(const std::string& match);
  std::optional<MatchRegistration> registration_with(const std::string& key) {
    return registration_where("request_key", key);
  }
  std::optional<MatchRegistration> registration_of(const std::string& match) { return registration_where("id", match); }
  /// Whether the webhook has yet to take its result.
  bool is_owed(const std::string& match);
  /// The registered matches that have no result.
  std::vector<std::string> unfinished();
  std::optional<std::string> result_of(const std::string& match);
  std::vector<Stored> results_after(std::int64_t number, int most);
  /// The results that are owed to the webhook, the oldest first.
  std::vector<Delivery> undelivered();

 private:
  explicit Results(std::unique_ptr<SQLite::Database> database);

  std::optional<MatchRegistration> registration_where(const char* column, const std::string& value);
  template <class Work>
  Result<> change(Work work);
  /// Calls `read` on each row.
  template <class Read, class... Values>
  void select(const char* sql, Read read, const Values&... values);

  std::mutex mutex_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace riposte::store
