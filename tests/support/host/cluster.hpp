#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <set>
#include <thread>

#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/seaweed.hpp"

// Real servers on one real store, with a backend and players. The tests and the benchmark of failover share it.

namespace riposte::test {

struct ClusterServer {
  /// On the data folder of an earlier one, if that is given.
  ClusterServer(const Seaweed& store, std::vector<std::string> flags, std::shared_ptr<TempFolder> earlier);

  Answer call(const std::string& method_and_target, const std::string& body = "") const {
    return call_api(admin_port, method_and_target, body);
  }
  /// Those that are on.
  std::set<std::string> matches() const;
  double metric(const std::string& name) const { return test::metric(admin_port, "riposte_" + name); }

  std::shared_ptr<TempFolder> data;
  Process process;
  std::uint16_t admin_port;
  std::string url;
};

/// Clients that fight, on a thread of their own.
class Players {
 public:
  /// What one has seen since `take_sights` was last called.
  struct Sight {
    std::string match;
    client::Status status{};
    std::string reason;
    Tick tick{};
    int reconnections = 0;
    client::Time welcomed;  ///< For the last time.
    client::Time::duration longest_pause{};
    std::int64_t most_ticks_back = 0;
  };

  Players();
  Players(const Players&) = delete;
  Players& operator=(const Players&) = delete;
  ~Players();

  void join(const std::string& url, const std::string& match, const std::string& token);
  /// What they are told when they ask where their match is. That server sends them on.
  void send_to(const std::string& url);
  std::vector<Sight> sights() const;
  std::vector<Sight> take_sights();
  /// Whether each is playing, and sees its match go on.
  bool are_playing() const;

 private:
  struct Player;
  void play();

  mutable std::mutex mutex_;
  std::list<Player> players_;
  std::string known_url_;
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;
};

class Cluster {
 public:
  ClusterServer& add_server(std::vector<std::string> flags = {}, std::shared_ptr<TempFolder> data = nullptr);
  /// With that signal. Its data folder goes too, unless someone else holds that.
  Finished remove_server(const ClusterServer& server, int signal);

  /// Two knights who fight without end, each with a player.
  Json create(const ClusterServer& server, const std::string& id, const std::string& more_keys = "");
  /// Null if none of the servers but `except` has it.
  ClusterServer* owner_of(const std::string& match, const ClusterServer* except = nullptr);

  /// Ends every match. It throws unless each has had one result, and its whole recording in the store verifies.
  void end_and_verify();
  Finished run(std::vector<std::string> arguments) const {
    return Process(std::move(arguments), store.environment()).wait();
  }

  Seaweed store;
  FakeBackend webhook;
  std::list<ClusterServer> servers;
  Players players;
  std::vector<std::string> matches;
};

}  // namespace riposte::test
