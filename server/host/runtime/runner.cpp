#include "host/runtime/runner.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/limits.hpp"
#include "sim/state/prefetch.hpp"

namespace riposte::host {
namespace {

using match::Transport;
using net::Clock;

/// Matches that tick on one wake-up. The next so many take another part of the tick, so that none waits long for its
/// turn.
constexpr std::size_t matches_in_step = 32;

/// A connection and a channel each begin with what their match reads.
constexpr std::size_t mailbox_bytes = 256;

double in_seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

void deliver(match::OutMessage out, const ClientLink& link, Metrics& metrics) {
  const bool by_udp = out.transport == Transport::datagram && link.udp && link.udp->send(out.message);
  metrics.bytes_sent.at(number(by_udp ? Transport::datagram : Transport::stream))
      ->Increment(static_cast<double>(out.message.size()));
  if (!by_udp) link.connection->send(std::move(out.message));
  if (out.refusal) metrics.refusals.at(number(*out.refusal))->Increment();
  if (out.close_reason.empty()) return;
  spdlog::info("client {}: {}", number(out.client), printable(out.close_reason));
  link.connection->close();
}

Runner::Runner(std::unique_ptr<match::Room> room, Worker& worker, Services services, std::function<void()> on_idle)
    : room_(std::move(room)),
      worker_(worker),
      services_(services),
      on_idle_(std::move(on_idle)),
      timer_(worker.thread.loop()) {}

void Runner::post(std::function<void(Runner&)> work) {
  worker_.thread.loop().post(
      [self = shared_from_this(), work = std::move(work)] { self->guarded([&] { work(*self); }); });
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
  carry_out();
  keep_ticking();
}

/// Its first tick is at once, so whatever is asked of it next finds its recording begun.
void Runner::start() {
  post([](Runner& self) { self.room_->tick(self.output_); });
}

void Runner::adopt(match::JoinRequest request, ClientLink link) {
  post([request = std::move(request), link = std::move(link)](Runner& self) {
    const match::ClientId client = request.client;
    self.links_.emplace(client, link);
    self.services_.metrics.clients.Increment();
    if (self.is_suspended_)
      return self.output_.send(client, wire::Refusal{wire::ErrorCode::unavailable, "the server is shutting down"});
    self.room_->join(request, self.output_);
    const match::Match* match = self.room_->match();
    if (const auto seat = match == nullptr ? std::nullopt : match->seat_of(client))
      spdlog::info("client {} joined match {} {}", number(client), match->id(),
                   *seat == 0 ? "to watch" : fmt::format("in seat {}", *seat));
  });
}

std::future<void> Runner::suspend() {
  return worker_.thread.ask([self = shared_from_this()] {
    self->is_suspended_ = true;
    self->guarded([&] { self->room_->suspend(self->output_); });
  });
}

void Runner::keep_ticking() {
  if (room_->is_idle()) {
    schedule_.reset();
    timer_.cancel();
    return on_idle_();
  }
  if (!schedule_) {
    const int tick_rate = room_->match()->content().definitions.tick_rate;
    const auto phase = static_cast<int>(worker_.schedules++ / matches_in_step % match::Schedule::phases);
    schedule_.emplace(tick_rate, match::Schedule::shared_start(tick_rate, Clock::now(), phase));
  }
  timer_.at(schedule_->next_deadline(), [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->on_deadline();
  });
}

void Runner::on_deadline() {
  if (!schedule_) return;
  Metrics& metrics = services_.metrics;
  const Clock::time_point woke = Clock::now();
  const Clock::duration lateness = woke - schedule_->next_deadline();
  const match::Schedule::Due due = schedule_->take_due(woke);
  const Clock::time_point next_deadline = schedule_->next_deadline();
  if (due.skipped > 0) {
    metrics.skipped_ticks.Increment(static_cast<double>(due.skipped));
    spdlog::warn("match {} stalled, and runs {} ticks later from here on", room_->match()->id(), due.skipped);
  }
  guarded([&] {
    for (const auto& entry : links_) {
      sim::prefetch(entry.second.connection.get(), mailbox_bytes);
      if (entry.second.udp) sim::prefetch(entry.second.udp.get(), mailbox_bytes);
    }
    if (const match::Match* match = room_->match()) match->prefetch();
    for (const auto& entry : links_) read_from(entry.first, entry.second);
    for (std::int64_t i = 0; i < due.run; ++i) room_->tick(output_);
  });
  if (due.run == 0) return;
  const Clock::time_point done = Clock::now();
  worker_.load.add_work(done - woke, done);
  metrics.tick_lateness.Observe(in_seconds(lateness));
  for (std::int64_t i = 0; i < due.run; ++i)
    metrics.tick_time.Observe(in_seconds(done - woke) / static_cast<double>(due.run));
  // All but the last of a run began after the next was due.
  metrics.overruns.Increment(static_cast<double>(due.run - (done > next_deadline ? 0 : 1)));
}

void Runner::read_from(match::ClientId client, const ClientLink& link) {
  const auto read = [&](auto& source, Transport transport, std::size_t most) {
    for (std::size_t count = 0; count < most; ++count) {
      const std::optional<net::Message> message = source.receive();
      if (!message) return true;
      services_.metrics.bytes_received.at(number(transport))->Increment(static_cast<double>(message->size()));
      room_->receive(client, *message, transport, output_);
    }
    return false;
  };
  const std::optional<net::Stop> stop = link.connection->stopped();
  const bool is_drained = read(*link.connection, Transport::stream, max_tick_messages);
  if (link.udp) read(*link.udp, Transport::datagram, max_tick_messages);
  if (!stop || (!is_drained && !stop->misbehaved)) return;
  room_->drop(client);
  if (stop->misbehaved) {
    output_.send(client, wire::Refusal{wire::ErrorCode::bad_message, stop->reason});
  } else {
    output_.send(client, wire::Goodbye{stop->reason, true});
  }
}

void Runner::carry_out() {
  for (match::Recorded& recorded : output_.blocks) services_.recordings.submit(std::move(recorded));
  for (const std::string& match : output_.left_open) services_.recordings.leave_open(match);
  for (match::FinishedMatch& finished_match : output_.finished_matches) {
    services_.result_writer.write_result(std::move(finished_match), [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->post([](Runner& runner) { runner.room_->announce(runner.output_); });
    });
  }
  for (match::OutMessage& out : output_.messages) {
    const auto link = links_.find(out.client);
    if (link == links_.end()) continue;
    const bool is_last = !out.close_reason.empty();
    deliver(std::move(out), link->second, services_.metrics);
    if (!is_last) continue;
    links_.erase(link);
    services_.metrics.clients.Decrement();
  }
  services_.metrics.overflows.Increment(static_cast<double>(std::exchange(output_.overflows, 0)));
  output_.messages.clear();
  output_.blocks.clear();
  output_.left_open.clear();
  output_.finished_matches.clear();
}

}  // namespace riposte::host
