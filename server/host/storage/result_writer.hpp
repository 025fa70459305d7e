#pragma once

#include "host/storage/recording_store.hpp"
#include "host/storage/webhook.hpp"

namespace riposte::host {

/// Sees finished matches to the disk, on a thread of its own, in the one order that any crash leaves right: the last
/// ticks, the result, the recording's ending, and only then word to anyone. Any thread may use it.
class ResultWriter {
 public:
  /// Has a result stored where other servers see it, and says whether it was. If not, the match is another's.
  using Commit = std::function<void(const std::string& match, const std::string& body, std::function<void(bool)>)>;

  /// With a `commit`, that comes between the last ticks and the result.
  ResultWriter(store::Results& results, RecordingStore& recordings, Metrics& metrics,
               std::optional<WebhookTarget> webhook, Commit commit = {});
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;
  ~ResultWriter() { thread_.stop(); }

  /// `on_stored` is called on some other thread. A result that cannot be stored is tried again each second.
  void write_result(match::FinishedMatch finished_match, std::function<void()> on_stored);

  /// Stores and posts a result that another server has committed, and did not live to see through. It waits for the
  /// disk.
  Result<> take_over(const std::string& match, const std::string& body);

  /// Waits until the match's result is stored, or is not to be, but not past `deadline`.
  void wait_for(const std::string& match, net::Clock::time_point deadline);
  /// Waits until every result so far is written or has failed, but not past `deadline`.
  void wait_until_written(net::Clock::time_point deadline);
  bool is_failing() const { return is_failing_; }
  /// Whether the match is over, and its result waits to be stored.
  bool is_waiting(const std::string& match) const;
  bool has_waiting() const;
  /// Whether some result has still to be stored, or to be taken by the webhook.
  bool owes_results() const;
  /// See Webhook::hurry.
  void hurry();
  /// Another write to the database has failed. It counts as failing until a trial write works.
  void suspect_disk();

  /// Returns once the webhook has answered what it has been sent. A result that still cannot be stored is logged.
  void finish();

 private:
  struct Entry {
    match::FinishedMatch finished_match;
    std::function<void()> on_stored;
    std::int64_t finished = 0;
    std::string body;
  };

  void note_unstored(const std::string& match, bool is_unstored);
  void store_soon(Entry entry);
  void store_all();
  void fail(const std::string& what, const Error& error);

  store::Results& results_;
  RecordingStore& recordings_;
  Metrics& metrics_;
  Commit commit_;
  std::deque<Entry> waiting_;
  mutable std::mutex mutex_;
  std::set<std::string> unstored_;  ///< From the moment that they are handed in.
  std::atomic<bool> is_failing_ = false;
  bool is_finishing_ = false;
  LoopThread thread_;
  net::Timer retrying_{thread_.loop()};
  std::unique_ptr<Webhook> webhook_;
};

/// In RFC 3339's form.
std::string time_text(std::int64_t unix_seconds);

}  // namespace riposte::host
