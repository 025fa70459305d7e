#pragma once

#include <span>
#include <string>
#include <vector>

#include "replay/checkpoint.hpp"
#include "replay/format/buffer_pool.hpp"
#include "wire/messages.hpp"
#include "wire/packed/kinds.hpp"

// A match does no I/O. What it wants done goes out as these values.

namespace riposte::match {

/// The host's number for a connection.
enum class ClientId : std::uint64_t {};

enum class Transport : std::uint8_t { stream, datagram };

struct OutMessage {
  ClientId client{};
  Bytes message;
  Transport transport{};
  /// Why this is the last message, after which the connection is closed. Empty if it is not.
  std::string close_reason;
  std::optional<wire::ErrorCode> refusal;
  replay::SharedParts shared;  ///< In place of `message`.

  std::span<const Bytes> parts() const { return shared ? *shared : std::span(&message, 1); }
};

struct Recorded {
  std::string match;
  replay::Block block;
};

/// Why a match stopped for good.
enum class Cause : std::uint8_t { result, ended, abandoned, expired, moved, failed, shutdown };
inline constexpr std::array cause_names{"result", "ended", "abandoned", "expired", "moved", "failed", "shutdown"};

/// A match that is over, and whose result is now to be stored. Only then may its recording be closed.
struct FinishedMatch {
  replay::Checkpoint last;
  Cause cause{};
  std::optional<replay::Block> ending;  ///< None if it failed.
};

inline OutMessage message_for(ClientId client, const wire::ServerMessage& message) {
  OutMessage out{client, wire::encode(message)};
  if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) out.close_reason = goodbye->reason;
  if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
    out.close_reason = "refused: " + refusal->message;
    out.refusal = refusal->code;
  }
  return out;
}

struct Output {
  std::vector<OutMessage> messages;
  std::vector<Recorded> blocks;
  std::vector<std::string> left_open;  ///< Matches that have no blocks after these, and no ending.
  std::vector<FinishedMatch> finished_matches;
  std::int64_t overflows = 0;        ///< What full pools had no room for.
  std::int64_t untested_sights = 0;  ///< What was shown to players because there was no time to test it.
  std::string spare_id;              ///< Only memory.

  void send(ClientId client, const wire::ServerMessage& message) {
    OutMessage out = message_for(client, message);
    if (out.close_reason.empty()) return send_encoded(client, std::move(out.message), Transport::stream);
    messages.push_back(std::move(out));
  }
  void send_packed(ClientId client, ByteView message, Transport transport) {
    send_encoded(client, replay::pooled_copy(message), transport);
  }
  /// A long message goes in parts, over the stream.
  void send_encoded(ClientId client, Bytes message, Transport transport) {
    if (message.size() <= wire::max_part_bytes) return messages.push_back({client, std::move(message), transport});
    for (Bytes& part : wire::in_parts(std::move(message))) messages.push_back({client, std::move(part)});
  }
  void send_shared(ClientId client, replay::SharedParts parts) {
    messages.push_back({.client = client, .shared = std::move(parts)});
  }
  void record(const std::string& match, replay::Block block) {
    blocks.push_back({std::exchange(spare_id, {}), std::move(block)});
    blocks.back().match = match;
  }

  /// For when all has been done. It keeps the memory for the next tick.
  void clear() {
    for (OutMessage& out : messages) replay::recycle(std::move(out.message));
    for (Recorded& recorded : blocks) {
      replay::recycle(std::move(recorded.block.bytes));
      spare_id = std::move(recorded.match);
    }
    messages.clear();
    blocks.clear();
    left_open.clear();
    finished_matches.clear();
    overflows = untested_sights = 0;
  }
};

}  // namespace riposte::match
