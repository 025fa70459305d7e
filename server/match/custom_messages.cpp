#include <fmt/core.h>

#include "core/text.hpp"
#include "match/limits.hpp"
#include "match/match.hpp"

// The part of a Match that passes custom messages on. It records each, which is how the backend gets it.

namespace riposte::match {

using wire::MessageTarget;

Result<> Match::receive(ClientId client, wire::CustomMessage message, Output& output) {
  if (message.text.size() > wire::max_custom_message_bytes || !is_utf8(message.text))
    return Error{fmt::format("a custom message must be UTF-8 of at most {} bytes", wire::max_custom_message_bytes)};
  if (message.target > MessageTarget::seat) return Error{"a custom message has a target that there is not"};
  message.sender = clients_.at(client).seat;
  // A spectator could tell a player what it cannot see.
  message.dropped =
      message.sender == 0 || !seats_.at(message.sender).messages.take(periods_, tick_rate(), max_player_messages);
  if (message.dropped) {
    output.send(client, message);
    return Done{};
  }
  if (message.target != MessageTarget::seat)
    message.to = message.target == MessageTarget::team ? seats_.at(message.sender).team : std::uint16_t{0};
  relay(message, output);
  return Done{};
}

std::optional<std::size_t> Match::send_message(const wire::CustomMessage& message, Output& output) {
  if (!backend_messages_.take(periods_, tick_rate(), max_backend_messages)) return std::nullopt;
  return relay(message, output);
}

std::size_t Match::relay(const wire::CustomMessage& message, Output& output) {
  note({replay::NoteKind::message, message.text, message.sender, message.target, message.to});
  const auto is_for = [&](std::uint16_t seat) {
    if (message.target == MessageTarget::all || seat == 0) return message.target == MessageTarget::all;
    if (message.target == MessageTarget::team) return seats_.at(seat).team == message.to;
    return message.target == MessageTarget::seat && seat == message.to;
  };
  const Bytes encoded = wire::encode(wire::ServerMessage(message));
  std::size_t sent = 0;
  for (const auto& entry : clients_) {
    if (!is_for(entry.second.seat)) continue;
    output.send_packed(entry.first, encoded, Transport::stream);
    ++sent;
  }
  return sent;
}

}  // namespace riposte::match
