#pragma once

#include <map>

#include "host/archive.hpp"
#include "match/practice.hpp"
#include "match/schedule.hpp"
#include "net/connection.hpp"

namespace riposte::host {

/// Gives the practice match a clock, connections and a disk. All of it runs on one loop.
class PracticeRunner {
 public:
  PracticeRunner(net::Loop& loop, std::shared_ptr<const replay::Content> content, match::Setting setting,
                 Archive& archive);

  /// Takes over a connection that has something to say.
  void adopt(std::shared_ptr<net::Connection> connection);

  /// Closes the recording and every connection, and stops ticking.
  void close();

 private:
  /// A fault in the match ends the match, not the server.
  template <class Work>
  void guarded(Work work);

  void on_deadline();
  void keep_ticking();
  void read_from(match::ClientId client);
  void carry_out();

  std::shared_ptr<const replay::Content> content_;
  Archive& archive_;
  net::Timer timer_;
  match::Practice practice_;
  std::optional<match::Schedule> schedule_;  ///< Only while it ticks.
  std::map<match::ClientId, std::shared_ptr<net::Connection>> connections_;
  std::uint64_t clients_seen_ = 0;
  match::Output output_;
};

}  // namespace riposte::host
