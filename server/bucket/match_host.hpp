#pragma once

#include <map>
#include <set>

#include "bucket/journal.hpp"

namespace riposte::bucket {

/// How far a server has come with a match that has its result.
enum class Closing : std::uint8_t {
  recording,   ///< Its recording is not closed yet.
  announcing,  ///< The webhook has yet to take the result.
  done,
};

struct Level {
  std::string name;
  std::string bytes;
};

/// What failover asks of the server that it is part of. None of these may wait for failover, or call it at once.
class MatchHost {
 public:
  MatchHost() = default;
  MatchHost(const MatchHost&) = delete;
  MatchHost& operator=(const MatchHost&) = delete;
  virtual ~MatchHost() = default;

  /// Whether it could take on one more match.
  virtual bool has_room() = 0;

  /// Of the whole blocks in its own file of a match's recording. 0 if it has none.
  virtual std::uint64_t recording_size(const std::string& match) = 0;
  virtual Result<std::string> read_recording(const std::string& match, std::uint64_t from, std::size_t count) = 0;
  /// The level that is kept beside that file. Its name is empty if there is none.
  virtual Result<Level> level_of(const std::string& match) = 0;
  virtual bool has_level(const std::string& name) = 0;
  virtual Closing closing_of(const std::string& match) = 0;

  /// An adoption is under way, so the match's players should be kept waiting. One of the next two follows.
  virtual void expect(const std::string& match) = 0;
  virtual void stop_expecting(const std::string& match) = 0;
  /// The match is this server's. It answers with `Failover::resume`, or with no entries in the journal, `begin`. With
  /// `keeps_file`, the recording is the server's own file. The level has bytes only if the server lacks it.
  virtual void take_up(const std::string& match, Journal journal, bool keeps_file, Level level) = 0;

  /// Another server has asked for it. This one suspends it, and answers with `Failover::release`.
  virtual void hand_over(const std::string& match, const ServerAddress& taker) = 0;
  /// The match is no longer this server's, and it answers with `Failover::forget`. Unless the match `was_released`, its
  /// file may have ticks that the journal lacks.
  virtual void give_up(const std::string& match, const ServerAddress& successor, bool was_released) = 0;

  /// For the log.
  virtual void warn(const std::string& text) = 0;
};

/// What the parts of one server's failover share.
struct Node {
  ObjectStore& store;
  MatchHost& host;
  ServerAddress self;
  Milliseconds interval;  ///< Between the entries of a journal.
  Time now;
  std::set<std::string> stored_levels;
  std::set<std::string> leaving;  ///< The matches that the host has been told to give up, and still has.
  /// Those that it has given up without a release, and has not had since, with who took each.
  std::map<std::string, ServerAddress> lost;

  void give_up(const std::string& match, const ServerAddress& successor, bool was_released) {
    leaving.insert(match);
    if (!was_released) lost[match] = successor;
    host.give_up(match, successor, was_released);
  }
};

}  // namespace riposte::bucket
