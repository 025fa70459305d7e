#pragma once

#include <string>
#include <vector>

#include "replay/records.hpp"
#include "wire/messages.hpp"

// A match does no I/O. What it wants done goes out as these values.

namespace riposte::match {

/// The host's number for a connection.
enum class ClientId : std::uint64_t {};

struct Letter {
  ClientId client{};
  Bytes message;
  /// Why this is the last message, after which the connection is closed. Empty if it is not.
  std::string parting;
};

struct Recorded {
  std::string match;
  replay::Block block;
};

struct Output {
  std::vector<Letter> letters;
  std::vector<Recorded> blocks;
  std::vector<std::string> abandoned;  ///< Matches that have no blocks after these, and no ending.

  void send(ClientId client, const wire::ServerMessage& message) {
    std::string parting;
    if (const auto* refusal = std::get_if<wire::Refusal>(&message)) parting = "refused: " + refusal->message;
    if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) parting = goodbye->reason;
    letters.push_back({client, wire::encode(message), std::move(parting)});
  }
};

}  // namespace riposte::match
