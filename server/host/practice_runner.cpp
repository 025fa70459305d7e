#include "host/practice_runner.hpp"

#include <random>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "core/text.hpp"

namespace riposte::host {
namespace {

match::Identity draw_identity() {
  std::random_device entropy;
  std::uniform_int_distribution<std::uint64_t> word;
  const std::tm now = fmt::gmtime(std::time(nullptr));
  // The id goes to clients, so its random part is drawn apart from the seed.
  const std::string id = fmt::format("practice-{:%Y%m%d-%H%M%S}-{}", now, to_hex(word(entropy)).substr(0, 6));
  return {id, word(entropy), {{"match", id}, {"started", fmt::format("{:%FT%TZ}", now)}}};
}

}  // namespace

PracticeRunner::PracticeRunner(net::Loop& loop, std::shared_ptr<const replay::Content> content, match::Setting setting,
                               Archive& archive)
    : content_(std::move(content)), archive_(archive), timer_(loop), practice_(content_, setting, draw_identity) {}

template <class Work>
void PracticeRunner::guarded(Work work) {
  try {
    work();
  } catch (const std::exception& fault) {
    spdlog::error("the practice match failed, and will start afresh: {}", fault.what());
    practice_.abandon(output_);

    for (const auto& [client, connection] : connections_)
      output_.send(client, wire::Refusal{wire::ErrorCode::internal, "the match failed"});
  }
  carry_out();
}

void PracticeRunner::adopt(std::shared_ptr<net::Connection> connection) {
  const match::ClientId client{++clients_seen_};
  connections_.emplace(client, std::move(connection));
  guarded([&] { read_from(client); });
  if (connections_.contains(client)) spdlog::info("client {} joined the practice match", number(client));
  if (!schedule_) keep_ticking();
}

void PracticeRunner::close() {
  guarded([&] { practice_.close("the server is shutting down", output_); });
  schedule_.reset();
  timer_.cancel();
}

void PracticeRunner::keep_ticking() {
  if (practice_.is_idle()) return schedule_.reset();
  if (!schedule_) schedule_.emplace(content_->definitions.tick_rate, net::Clock::now());
  timer_.at(schedule_->next_deadline(), [this] { on_deadline(); });
}

void PracticeRunner::on_deadline() {
  if (!schedule_) return;
  const match::Schedule::Due due = schedule_->take_due(net::Clock::now());
  if (due.skipped > 0) spdlog::warn("the practice match stalled, and runs {} ticks later from here on", due.skipped);
  guarded([&] {
    for (auto next = connections_.begin(); next != connections_.end();) read_from((next++)->first);
    for (std::int64_t i = 0; i < due.run; ++i) practice_.tick(output_);
  });
  keep_ticking();
}

/// It may forget this client's connection, but no other's.
void PracticeRunner::read_from(match::ClientId client) {
  const std::shared_ptr<net::Connection> connection = connections_.at(client);
  const std::optional<net::Stop> stop = connection->stopped();
  // Counted, so that a client who sends as fast as this reads cannot hold up the tick.
  for (std::size_t count = 0; count < net::max_mailbox_messages; ++count) {
    const auto message = connection->receive();
    if (!message) break;
    practice_.receive(client, *message, output_);
    carry_out();
    if (!connections_.contains(client)) return;
  }
  if (!stop) return;
  practice_.drop(client);
  if (stop->misbehaved) {
    output_.send(client, wire::Refusal{wire::ErrorCode::bad_message, stop->reason});
  } else {
    output_.send(client, wire::Goodbye{stop->reason});
  }
  carry_out();
}

void PracticeRunner::carry_out() {
  for (match::Letter& letter : output_.letters) {
    const auto connection = connections_.find(letter.client);
    if (connection == connections_.end()) continue;
    connection->second->send(std::move(letter.message));
    if (letter.parting.empty()) continue;
    spdlog::info("client {}: {}", number(letter.client), printable(letter.parting));
    connection->second->close();
    connections_.erase(connection);
  }
  for (match::Recorded& recorded : output_.blocks) archive_.submit(std::move(recorded));
  for (const std::string& match : output_.abandoned) archive_.cut_short(match, "it failed");
  output_.letters.clear();
  output_.blocks.clear();
  output_.abandoned.clear();
}

}  // namespace riposte::host
