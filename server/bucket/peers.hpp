#pragma once

#include <map>
#include <optional>

#include "bucket/match_host.hpp"

namespace riposte::bucket {

/// It is the end of a heartbeat's key, so one list tells how every server stands.
enum class ServerState : std::uint8_t { open, full, draining };

/// This server's heartbeat, and what it has seen of the others'. No two clocks are ever compared: a server is gone once
/// its heartbeat has not changed for a while, by the clock of the one that watches.
class Peers {
 public:
  struct Peer {
    ServerState state = ServerState::full;
    std::vector<std::string> keys;  ///< Of its heartbeat. There are two while its state changes.
    std::string tags;
    Time changed;
  };

  explicit Peers(Node& node) : node_(node) {}

  /// `matches` is asked for with each heartbeat.
  void advance(ServerState state, const std::function<std::vector<std::string>()>& matches);
  /// It stops beating, and calls back once its heartbeat is deleted or cannot be.
  void leave(const std::function<void()>& done);

  /// Whether it can both write to the store and read from it.
  bool is_in_touch() const { return in_touch_at_ && node_.now - *in_touch_at_ < cut_off_time; }
  /// Whether it has been so for long enough that another's silence is not that of an outage.
  bool trusts_silence() const { return is_in_touch() && node_.now >= trusted_from_; }
  /// It counts the lists that have come.
  std::uint64_t looks() const { return looks_; }

  /// Without this server.
  const std::map<std::string, Peer>& all() const { return peers_; }
  /// For how long a server has been gone. Nothing if it is not, or if that cannot be told.
  std::optional<Clock::duration> gone_for(const std::string& name) const;
  bool is_gone(const std::string& name) const { return gone_for(name).has_value(); }
  /// The others that take matches, and whose heartbeats have changed of late.
  std::vector<std::string> open_servers() const;

  /// The matches that its heartbeat lists, or nothing if that cannot be read.
  void fetch_matches(const std::string& name, std::function<void(std::optional<std::vector<std::string>>)> done);

 private:
  void beat(const std::vector<std::string>& matches);
  void look();
  void take_list(const std::vector<Listed>& listed, Time asked);
  void note_own(const Peer& own);

  Node& node_;
  ServerState state_{};
  std::uint64_t beats_ = 0;
  std::uint64_t looks_ = 0;
  bool is_looking_ = false;
  bool has_left_ = false;
  Time next_beat_;
  Time next_look_;
  std::string own_tags_;
  std::optional<Time> in_touch_at_;
  Time trusted_from_;  ///< No silence before this counts.
  Time looked_at_;     ///< When the last list that came was asked for.
  std::map<std::string, Peer> peers_;
};

}  // namespace riposte::bucket
