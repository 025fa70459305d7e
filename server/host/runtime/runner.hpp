#pragma once

#include <map>

#include "host/runtime/capacity.hpp"
#include "host/storage/result_writer.hpp"
#include "match/room.hpp"
#include "match/schedule.hpp"
#include "net/udp.hpp"

namespace riposte::host {

/// A worker thread, which runs any number of matches.
struct Lane {
  Load load;
  std::size_t schedules = 0;  ///< That it has begun.
  Worker worker;
};

/// What every match's runner uses.
struct Services {
  Archive& archive;
  Ledger& ledger;
  Metrics& metrics;
};

/// A client's ways in and out.
struct Line {
  std::shared_ptr<net::Connection> connection;
  std::shared_ptr<net::UdpChannel> udp;  ///< Null if it has none.
};

/// Sends `letter`, and if it is the last, logs why and closes the connection.
void deliver(match::Letter letter, const Line& line, Metrics& metrics);

/// Gives a room a clock, connections and a disk. Any thread may call it; the room is touched only on its lane. A fault
/// in the room ends its match, and no other.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  /// `on_idle` is called on the lane whenever the room stops ticking.
  Runner(std::unique_ptr<match::Room> room, Lane& lane, Services services, std::function<void()> on_idle);

  void start();
  void adopt(match::Arrival arrival, Line line);
  /// It takes no clients after.
  std::future<void> suspend();

  /// Has `act(room, output)` done between ticks. If it throws, so does the future.
  template <class Act>
  auto ask(Act act) {
    return lane_.worker.ask([self = shared_from_this(), act = std::move(act)]() mutable {
      std::optional<decltype(act(*self->room_, self->output_))> answer;
      self->guarded([&] { answer = act(*self->room_, self->output_); });
      if (!answer) throw std::runtime_error("the match failed");
      return *std::move(answer);
    });
  }

 private:
  void post(std::function<void(Runner&)> work);
  void guarded(const std::function<void()>& work);
  void on_deadline();
  void keep_ticking();
  void read_from(match::ClientId client, const Line& line);
  void carry_out();

  std::unique_ptr<match::Room> room_;
  Lane& lane_;
  Services services_;
  std::function<void()> on_idle_;
  net::Timer timer_;
  std::optional<match::Schedule> schedule_;  ///< Only while it ticks.
  boost::container::flat_map<match::ClientId, Line> lines_;
  match::Output output_;
  bool is_suspended_ = false;
};

}  // namespace riposte::host
