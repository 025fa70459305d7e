#pragma once

#include "host/agones/reconciler.hpp"
#include "host/api/call_queue.hpp"
#include "host/runtime/server_context.hpp"
#include "net/http/fetch.hpp"

namespace riposte::host {

/// Talks to Agones's sidecar, on a thread of its own. The sidecar may start later, or go away for a while.
class Agones {
 public:
  /// Each health ping passes through `game`, so they stop if that does. Matches are made on `api`. `drain` is called
  /// once the server has no more to do, perhaps repeatedly.
  Agones(const ServerContext& context, net::Loop& game, CallQueue& api, std::function<void()> drain);
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;
  ~Agones() { thread_.stop(); }

  /// Says that the server has ended. It waits only briefly, since Agones also notices an exit.
  void shut_down();

 private:
  void watch();
  bool read(std::string_view bytes);
  void note_address(const GameServer& seen);
  void create(const std::string& match, std::string request);
  void ping();
  void reconcile();
  void send(const net::Request& request, std::function<void(const net::Fetched&)> done, net::ReadBody read_body = {});

  const ServerContext& context_;
  net::Loop& game_;
  CallQueue& api_;
  std::function<void()> drain_;
  AgonesReconciler reconciler_;
  std::string line_;
  /// By path, why its last request failed. A cause is logged only when it is new.
  std::map<std::string, std::string> faults_;
  bool is_sending_ = false;
  bool is_shut_down_ = false;
  LoopThread thread_;
  net::Timer watching_{thread_.loop()};
  net::Timer pinging_{thread_.loop()};
  net::Timer reconciling_{thread_.loop()};
};

}  // namespace riposte::host
