#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "bucket/match_host.hpp"

namespace riposte::bucket {

/// The owner's side of one match's journal. It writes one entry at a time, and the first that is refused ends it.
class JournalWriter : public std::enable_shared_from_this<JournalWriter> {
 public:
  /// With false, the match has been lost to another server.
  using OnStored = std::function<void(bool)>;

  /// For a journal that is to begin.
  JournalWriter(Node& node, std::string match, Registration registration);
  /// For one that has just been claimed.
  JournalWriter(Node& node, std::string match, const Journal& journal);

  /// The server's file now is the recording. It may have been cut back to `size`.
  void follow_file(std::uint64_t size);
  /// Stores all that the file has now, without waiting for the interval.
  void flush(OnStored on_stored);
  /// Likewise, and with that the result.
  void finish(std::string result, OnStored on_stored);
  /// Likewise, and then the match is free for another server. It does nothing to a match that has a result.
  void release();

  void advance();

  /// Whether it has no more to do.
  bool is_done() const { return step_ == Step::done; }
  /// Whether the journal has neither its result nor a release yet.
  bool is_writing() const { return step_ <= Step::write; }
  bool has_result() const { return !result_.empty(); }
  /// Bytes of the recording that no other owner will undo.
  std::uint64_t stored_bytes() const { return std::min(stored_, cut_to_); }
  /// For how long its present request has been tried.
  Clock::duration delay() const { return waiting_since_ ? node_.now - *waiting_since_ : Clock::duration{}; }

 private:
  /// In the order in which a match goes through them.
  enum class Step : std::uint8_t { check_id, mark_live, store_level, write, store_result, store_replay, unmark, done };

  /// Goes on to the next step once the request has succeeded.
  void take_step(Request request);
  /// False if it is to be tried again later.
  bool note_answer(const Answer& answer);
  void check_id();
  void store_level();
  void write_entry();
  bool is_due() const;
  Result<Entry> next_entry();
  void on_written();
  void on_refused(const std::string& object);
  void store_replay();
  void leave(const ServerAddress& successor, bool was_released);

  Node& node_;
  std::string match_;
  Registration registration_;
  std::string level_;
  Step step_;
  std::size_t entries_ = 0;
  std::uint64_t stored_ = 0;
  std::uint64_t cut_to_ = std::numeric_limits<std::uint64_t>::max();
  bool follows_file_ = false;
  bool is_releasing_ = false;
  ServerAddress taker_;
  std::string result_;
  std::vector<std::pair<std::uint64_t, OnStored>> flushes_;  ///< With the size that each waits for.
  OnStored on_result_;
  /// A try that failed may yet succeed, so every later one must be the very same.
  std::optional<Entry> pending_;
  bool is_busy_ = false;
  Time next_try_;
  Time next_entry_;
  std::optional<Time> waiting_since_;
};

}  // namespace riposte::bucket
