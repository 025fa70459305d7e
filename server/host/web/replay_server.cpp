#include "host/web/replay_server.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"
#include "host/web/page.hpp"

namespace riposte::host {

using namespace std::chrono_literals;

Result<> ReplayServer::open(const std::string& address, std::uint16_t port) {
  auto opened = net::Listener::open(
      loop_, address, port,
      {.on_request = [this](const net::Request& request,
                            const net::Respond& respond) { respond(answer_game_port(request, files_)); },
       .on_connection =
           [this](std::shared_ptr<net::Connection> connection) {
             connections_.emplace(match::ClientId{++last_client_}, std::move(connection));
           },
       .max_message_bytes = wire::max_client_message_bytes});
  if (const auto* fault = std::get_if<std::string>(&opened))
    return Error{fmt::format("cannot open port {} on {}: {}", port, in_quotes(address), printable(*fault))};
  listener_ = std::get<0>(std::move(opened));
  loop_.catch_signals([this](int /*signal*/) { loop_.stop(); });
  return Done{};
}

void ReplayServer::run() {
  tick(net::Clock::now());
  loop_.run();
  timer_.cancel();
  listener_.reset();
  for (const auto& entry : connections_) output_.send(entry.first, wire::Goodbye{"the viewer was stopped"});
  deliver();
  loop_.finish();
  loop_.run_for(1s);
}

void ReplayServer::tick(net::Clock::time_point due) {
  if (!listener_) return;
  for (auto next = connections_.begin(); next != connections_.end();) {
    const match::ClientId client = next->first;
    const std::shared_ptr<net::Connection> connection = next++->second;
    const bool has_stopped = connection->stopped().has_value();
    for (auto message = connection->receive(); message && connections_.contains(client);
         message = connection->receive()) {
      room_.receive(client, *message, output_);
      deliver();
    }
    if (!has_stopped) continue;
    room_.drop(client);
    connection->close();
    connections_.erase(client);
  }
  room_.tick(output_);
  deliver();
  // Time that was lost to a long seek is not made up.
  const auto next = std::max(due + std::chrono::nanoseconds(1s) / room_.tick_rate(), net::Clock::now() - 100ms);
  timer_.at(next, [this, next] { tick(next); });
}

void ReplayServer::deliver() {
  for (const match::OutMessage& out : std::exchange(output_.messages, {})) {
    const auto found = connections_.find(out.client);
    if (found == connections_.end()) continue;
    if (out.shared) {
      found->second->send_shared(out.shared);
    } else {
      found->second->send(out.message);
    }
    if (out.close_reason.empty()) continue;
    found->second->close();
    connections_.erase(found);
  }
}

}  // namespace riposte::host
