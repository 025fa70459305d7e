#include "host/runtime/runner.hpp"

#include <spdlog/spdlog.h>

#include "core/prefetch.hpp"
#include "core/text.hpp"
#include "host/limits.hpp"
#include "host/runtime/description.hpp"

namespace riposte::host {
namespace {

using match::Transport;
using net::Clock;

/// Matches that tick on one wake-up. The next so many take another part of the tick, so that none waits long for its
/// turn.
constexpr std::size_t matches_in_step = 32;

/// A connection and a channel each begin with what their match reads.
constexpr std::size_t mailbox_bytes = 256;

/// A match that cannot keep up stalls on every tick.
constexpr std::chrono::minutes stall_log_interval{1};

double in_seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

/// The processor time that this thread has had since it last asked. After a tick, that includes waking up for it.
std::chrono::nanoseconds thread_time_since_last() {
  thread_local std::chrono::nanoseconds last{};
  const std::chrono::nanoseconds before = std::exchange(last, thread_time());
  return last - before;
}

/// Bytes, by transport. Every worker shares the counters, so a tick adds to each once.
using Traffic = std::array<std::size_t, 2>;

void add_traffic(const std::vector<prometheus::Counter*>& counters, const Traffic& traffic) {
  for (std::size_t way = 0; way < traffic.size(); ++way) {
    if (traffic.at(way) > 0) counters.at(way)->Increment(static_cast<double>(traffic.at(way)));
  }
}

void send_out(const match::OutMessage& out, const ClientLink& link, Metrics& metrics, Traffic& sent) {
  // Counted first, so that whoever has seen a refusal finds it in the metrics.
  if (out.refusal) metrics.refusals.at(number(*out.refusal))->Increment();
  const bool by_udp = out.transport == Transport::datagram && link.udp && link.udp->send(out.message);
  for (const Bytes& part : out.parts())
    sent.at(number(by_udp ? Transport::datagram : Transport::stream)) += part.size();
  if (out.shared) return link.connection->send_shared(out.shared);
  if (!by_udp) link.connection->send(out.message);
  if (out.close_reason.empty()) return;
  spdlog::info("client {}: {}", number(out.client), printable(out.close_reason));
  link.connection->close();
}

}  // namespace

void deliver(const match::OutMessage& out, const ClientLink& link, Metrics& metrics) {
  Traffic sent{};
  send_out(out, link, metrics, sent);
  add_traffic(metrics.bytes_sent, sent);
}

Runner::Runner(std::unique_ptr<match::Room> room, Worker& worker, OwnThreads& own_threads, Services services,
               std::function<void(const Runner&)> on_idle)
    : room_(std::move(room)),
      worker_(worker),
      own_threads_(own_threads),
      services_(services),
      on_idle_(std::move(on_idle)),
      loop_(&worker.thread.loop()),
      timer_(std::make_unique<net::Timer>(worker.thread.loop())) {}

void Runner::dispatch(std::function<void()> work) {
  net::Loop* const loop = loop_;
  loop->post([self = shared_from_this(), loop, work = std::move(work)] {
    // The room may have moved since.
    if (self->loop_ == loop) return work();
    self->dispatch(work);
  });
}

void Runner::post(std::function<void(Runner&)> work) {
  dispatch([this, work = std::move(work)] { guarded([&] { work(*this); }); });
}

/// The calling thread must not touch the room after.
void Runner::move_to_own_thread() {
  net::Loop& own = own_threads_.take(weak_from_this());
  timer_ = std::make_unique<net::Timer>(own);
  has_set_timer_ = false;
  keep_description();
  loop_ = &own;
}

void Runner::keep_description() {
  report::Json description = host::describe(*room_);
  const std::scoped_lock lock(description_mutex_);
  description_.swap(description);
}

std::future<report::Json> Runner::describe() {
  if (!has_own_thread()) return ask([](const match::Room& room, match::Output&) { return host::describe(room); });
  std::promise<report::Json> kept;
  const std::scoped_lock lock(description_mutex_);
  kept.set_value(description_);
  return kept.get_future();
}

void Runner::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& fault) {
    spdlog::error("match {} failed: {}", room_->match() == nullptr ? "" : room_->match()->id(), fault.what());
    room_->fail(output_);
    for (const auto& entry : links_)
      output_.send(entry.first, wire::Refusal{wire::ErrorCode::internal, "the match failed"});
  }
  if (has_own_thread()) keep_description();
  carry_out();
  keep_ticking();
}

void Runner::start(bool is_heavy, double planned) {
  planned_ = planned;
  set_load({.to_come = planned});
  // The recording begins here, since a heavy match's first tick may take seconds.
  if (match::Match* match = room_->match()) match->pass_on_blocks(output_);
  carry_out();
  if (is_heavy) move_to_own_thread();
  post([](Runner& self) { self.room_->tick(self.output_); });
}

void Runner::adopt(match::JoinRequest request, ClientLink link) {
  post([request = std::move(request), link = std::move(link)](Runner& self) {
    const match::ClientId client = request.client;
    self.links_.emplace(client, link);
    self.services_.metrics.clients.Increment();
    if (self.last_word_) return self.output_.send(client, *self.last_word_);
    self.room_->join(request, self.output_);
    const match::Match* match = self.room_->match();
    if (const auto seat = match == nullptr ? std::nullopt : match->seat_of(client))
      spdlog::info("client {} joined match {} {}", number(client), match->id(),
                   *seat == 0 ? "to watch" : fmt::format("in seat {}", *seat));
  });
}

std::future<void> Runner::suspend() {
  auto done = std::make_shared<std::promise<void>>();
  std::future<void> future = done->get_future();
  dispatch([this, done] {
    last_word_ = wire::Refusal{wire::ErrorCode::unavailable, "the server is shutting down"};
    guarded([&] { room_->suspend(output_); });
    done->set_value();
  });
  return future;
}

void Runner::hand_over(const std::string& address, std::function<void(bool)> then) {
  dispatch([this, address, then = std::move(then)] {
    bool is_suspended = false;
    guarded([&] {
      if (!room_->is_open()) return;
      room_->hand_over(address, output_);
      last_word_ = match::moved_to(address);
      is_suspended = true;
    });
    then(is_suspended);
  });
}

void Runner::give_up(const std::string& address, std::function<void()> then) {
  dispatch([this, address, then = std::move(then)] {
    last_word_ = match::moved_to(address);
    guarded([&] { room_->give_up(address, output_); });
    then();
  });
}

void Runner::keep_ticking() {
  if (room_->is_idle()) {
    schedule_.reset();
    timer_->cancel();
    meter_ = {};
    set_load({});
    return on_idle_(*this);
  }
  if (!schedule_) {
    const int tick_rate = room_->match()->content().definitions.tick_rate;
    const auto phase = static_cast<int>(worker_.schedules++ / matches_in_step % match::Schedule::phases);
    schedule_.emplace(tick_rate, match::Schedule::shared_start(tick_rate, Clock::now(), phase));
  }
  if (std::exchange(has_set_timer_, true)) return timer_->again_at(schedule_->next_deadline());
  timer_->at(schedule_->next_deadline(), [weak = weak_from_this(), loop = loop_.load()] {
    if (const auto self = weak.lock(); self && self->loop_ == loop) self->on_deadline();
  });
}

void Runner::on_deadline() {
  if (!schedule_) return;
  Metrics& metrics = services_.metrics;
  const Clock::time_point woke = Clock::now();
  const Clock::duration lateness = woke - schedule_->next_deadline();
  const std::optional<std::int64_t> skipped = schedule_->take_due(woke);
  if (!skipped) return keep_ticking();
  const Clock::time_point next_deadline = schedule_->next_deadline();
  if (*skipped > 0) note_stall(*skipped, woke);
  const int tick_rate = room_->match()->content().definitions.tick_rate;
  for (const auto& entry : links_) {
    riposte::prefetch(entry.second.connection.get(), mailbox_bytes);
    if (entry.second.udp) riposte::prefetch(entry.second.udp.get(), mailbox_bytes);
  }
  room_->match()->prefetch();
  for (const auto& entry : links_) {
    if (entry.second.udp) entry.second.udp->poll(woke);
  }
  // That read was for all of the worker's matches, so this one is not blamed for it.
  const Clock::time_point began = Clock::now();
  guarded([&] { read_and_tick(*skipped); });
  const Clock::time_point done = Clock::now();
  metrics.tick_lateness.Observe(in_seconds(lateness));
  metrics.tick_time.Observe(in_seconds(done - woke));
  if (done > next_deadline) metrics.overruns.Increment();
  const std::chrono::nanoseconds used = thread_time_since_last();
  if (room_->is_idle()) return;
  // On a worker, time that other programs took is time that it does not have either.
  measure(has_own_thread() ? used : std::max(used, done - woke), done);
  if (has_own_thread() || !overuse_.add_tick(std::min(used, done - began), tick_rate)) return;
  spdlog::warn("match {} is too heavy to share a worker, and moves to a thread of its own", room_->match()->id());
  move_to_own_thread();
  dispatch([this] { keep_ticking(); });
}

void Runner::read_and_tick(std::int64_t skipped) {
  // Clients have gone on sending through the ticks that were let go, which must not pass for a flood.
  const std::size_t most = max_tick_messages * static_cast<std::size_t>(1 + skipped);
  Traffic received{};
  for (const auto& entry : links_)
    std::ranges::transform(received, read_from(entry.first, entry.second, most), received.begin(), std::plus());
  add_traffic(services_.metrics.bytes_received, received);
  room_->tick(output_);
}

void Runner::measure(Clock::duration work, Clock::time_point now) {
  const match::Match* match = room_->match();
  if (match == nullptr) return;
  // A match that stands still shows nothing of what it will take, so it keeps the load that it had.
  if (match->is_waiting()) meter_ = {};
  const std::optional<double> measured = meter_.add_tick(work, now);
  if (!measured) return;
  const double estimated = estimated_load(match->world().units.size(), match->clients(),
                                          match->content().definitions.tick_rate, match->hosting().snapshot_interval);
  // What a heavy match takes says nothing of the others.
  set_load({*measured, std::max(0.0, planned_ - estimated), has_own_thread() ? *measured : estimated});
}

void Runner::set_load(const MatchLoad& load) { worker_.load.replace(std::exchange(load_, load), load); }

void Runner::note_stall(std::int64_t skipped, Clock::time_point now) {
  services_.metrics.skipped_ticks.Increment(static_cast<double>(skipped));
  if (stall_logged_ && now - *stall_logged_ < stall_log_interval) return;
  stall_logged_ = now;
  spdlog::warn("match {} stalled, and runs {} ticks later from here on", room_->match()->id(), skipped);
}

Traffic Runner::read_from(match::ClientId client, const ClientLink& link, std::size_t most) {
  Traffic received{};
  const auto read = [&](auto& source, Transport transport) {
    thread_local net::Message message;
    for (std::size_t count = 0; count < most; ++count) {
      if (!source.receive_into(message)) return true;
      received.at(number(transport)) += message.size();
      room_->receive(client, message, transport, output_);
    }
    return false;
  };
  link.connection->poll();
  const std::optional<net::Stop> stop = link.connection->stopped();
  const bool is_drained = read(*link.connection, Transport::stream);
  if (link.udp) read(*link.udp, Transport::datagram);
  if (!stop || (!is_drained && !stop->misbehaved)) return received;
  room_->drop(client);
  if (stop->misbehaved) {
    output_.send(client, wire::Refusal{wire::ErrorCode::bad_message, stop->reason});
  } else {
    output_.send(client, wire::Goodbye{stop->reason, true});
  }
  return received;
}

void Runner::carry_out() {
  for (match::Recorded& recorded : output_.blocks) services_.recordings.submit(std::move(recorded));
  for (const std::string& match : output_.left_open) services_.recordings.leave_open(match);
  for (match::FinishedMatch& finished_match : output_.finished_matches) {
    services_.result_writer.write_result(std::move(finished_match), [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->post([](Runner& runner) { runner.room_->announce(runner.output_); });
    });
  }
  Traffic sent{};
  for (const match::OutMessage& out : output_.messages) {
    const auto link = links_.find(out.client);
    if (link == links_.end()) continue;
    send_out(out, link->second, services_.metrics, sent);
    if (out.close_reason.empty()) continue;
    links_.erase(link);
    services_.metrics.clients.Decrement();
  }
  add_traffic(services_.metrics.bytes_sent, sent);
  if (output_.overflows > 0) services_.metrics.overflows.Increment(static_cast<double>(output_.overflows));
  if (output_.untested_sights > 0)
    services_.metrics.untested_sights.Increment(static_cast<double>(output_.untested_sights));
  output_.clear();
}

}  // namespace riposte::host
