#pragma once

#include <map>

#include "host/runtime/load.hpp"
#include "host/runtime/own_threads.hpp"
#include "host/storage/result_writer.hpp"
#include "match/rooms/room.hpp"
#include "match/schedule.hpp"
#include "net/udp/udp.hpp"
#include "report/json.hpp"

namespace riposte::host {

/// A worker thread, which runs any number of matches.
struct Worker {
  Load load;
  std::atomic<std::size_t> schedules = 0;  ///< That its matches have begun.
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
void deliver(const match::OutMessage& out, const ClientLink& link, Metrics& metrics);

/// Gives a room a clock, connections and a disk. Any thread may call it; the room is touched only on its worker, or
/// once it has proved too heavy for that, on a thread of its own. A fault in the room ends its match, and no other.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  /// `on_idle` is called on the room's thread whenever the room stops ticking.
  Runner(std::unique_ptr<match::Room> room, Worker& worker, OwnThreads& own_threads, Services services,
         std::function<void(const Runner&)> on_idle);

  /// Before any other thread knows of it. `planned` is the load that it is expected to come to.
  void start(bool is_heavy, double planned = 0);
  void adopt(match::JoinRequest request, ClientLink link);
  /// It takes no clients after.
  std::future<void> suspend();
  /// Likewise, for the server at `address`. `then` is told whether it was still on, once its last blocks are submitted.
  void hand_over(const std::string& address, std::function<void(bool)> then);
  /// Likewise, but nothing more is recorded.
  void give_up(const std::string& address, std::function<void()> then);

  /// Has `action(room, output)` done between ticks. If it throws, so does the future.
  template <class Function>
  auto ask(Function action) {
    using Answer = decltype(action(*room_, output_));
    auto task = std::make_shared<std::packaged_task<Answer()>>([this, action = std::move(action)]() mutable {
      std::optional<Answer> answer;
      guarded([&] { answer = action(*room_, output_); });
      if (!answer) throw std::runtime_error("the match failed");
      return *std::move(answer);
    });
    auto future = task->get_future();
    dispatch([task] { (*task)(); });
    return future;
  }

  /// Null if it has no match. A heavy match is described as of its last tick, so that no one waits for its next.
  std::future<report::Json> describe();
  const Worker& worker() const { return worker_; }
  bool has_own_thread() const { return loop_ != &worker_.thread.loop(); }

 private:
  /// Has `work` done on the room's thread, and keeps the runner until then.
  void dispatch(std::function<void()> work);
  void move_to_own_thread();
  void keep_description();
  void note_stall(std::int64_t skipped, net::Clock::time_point now);
  void post(std::function<void(Runner&)> work);
  void guarded(const std::function<void()>& work);
  void on_deadline();
  void keep_ticking();
  void read_and_tick(std::int64_t skipped);
  void measure(net::Clock::duration work, net::Clock::time_point now);
  void set_load(const MatchLoad& load);
  /// Gives the bytes that it read, by transport.
  std::array<std::size_t, 2> read_from(match::ClientId client, const ClientLink& link, std::size_t most);
  void carry_out();

  std::unique_ptr<match::Room> room_;
  Worker& worker_;
  OwnThreads& own_threads_;
  Services services_;
  std::function<void(const Runner&)> on_idle_;
  std::atomic<net::Loop*> loop_;
  std::unique_ptr<net::Timer> timer_;
  bool has_set_timer_ = false;
  Overuse overuse_;
  double planned_ = 0;
  LoadMeter meter_;
  MatchLoad load_;  ///< As its worker has it.
  std::optional<net::Clock::time_point> stall_logged_;
  std::mutex description_mutex_;
  report::Json description_;                 ///< Only on a thread of its own.
  std::optional<match::Schedule> schedule_;  ///< Only while it ticks.
  boost::container::flat_map<match::ClientId, ClientLink> links_;
  match::Output output_;
  std::optional<wire::ServerMessage> last_word_;  ///< For those who come once it takes no more.
};

}  // namespace riposte::host
