#pragma once

#include <map>

#include "host/runtime/capacity.hpp"
#include "host/storage/result_writer.hpp"
#include "match/room.hpp"
#include "match/schedule.hpp"
#include "net/udp.hpp"

namespace riposte::host {

/// A worker thread, which runs any number of matches.
struct Worker {
  Load load;
  std::size_t schedules = 0;  ///< That it has begun.
  LoopThread thread;
};

/// What every match's runner uses.
struct Services {
  RecordingStore& recordings;
  ResultWriter& result_writer;
  Metrics& metrics;
};

/// A client's ways in and out.
struct ClientLink {
  std::shared_ptr<net::Connection> connection;
  std::shared_ptr<net::UdpChannel> udp;  ///< Null if it has none.
};

/// Sends `out`, and if it is the last, logs why and closes the connection.
void deliver(match::OutMessage out, const ClientLink& link, Metrics& metrics);

/// Gives a room a clock, connections and a disk. Any thread may call it; the room is touched only on its worker. A
/// fault in the room ends its match, and no other.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  /// `on_idle` is called on the worker whenever the room stops ticking.
  Runner(std::unique_ptr<match::Room> room, Worker& worker, Services services, std::function<void()> on_idle);

  void start();
  void adopt(match::JoinRequest request, ClientLink link);
  /// It takes no clients after.
  std::future<void> suspend();

  /// Has `action(room, output)` done between ticks. If it throws, so does the future.
  template <class Function>
  auto ask(Function action) {
    return worker_.thread.ask([self = shared_from_this(), action = std::move(action)]() mutable {
      std::optional<decltype(action(*self->room_, self->output_))> answer;
      self->guarded([&] { answer = action(*self->room_, self->output_); });
      if (!answer) throw std::runtime_error("the match failed");
      return *std::move(answer);
    });
  }

 private:
  void post(std::function<void(Runner&)> work);
  void guarded(const std::function<void()>& work);
  void on_deadline();
  void keep_ticking();
  void read_from(match::ClientId client, const ClientLink& link);
  void carry_out();

  std::unique_ptr<match::Room> room_;
  Worker& worker_;
  Services services_;
  std::function<void()> on_idle_;
  net::Timer timer_;
  std::optional<match::Schedule> schedule_;  ///< Only while it ticks.
  boost::container::flat_map<match::ClientId, ClientLink> links_;
  match::Output output_;
  bool is_suspended_ = false;
};

}  // namespace riposte::host
