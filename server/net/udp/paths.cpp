#include "net/udp/paths.hpp"

#include <algorithm>

#include <sodium.h>

namespace riposte::net {
namespace {

using namespace std::chrono_literals;

/// A pong is the only proof that packets get through both ways, so pings never stop. Unanswered ones come faster, and
/// then, once UDP is plainly blocked, slower.
constexpr Clock::duration usual_ping_time = 500ms;
constexpr Clock::duration urgent_ping_time = 100ms;
constexpr Clock::duration blocked_ping_time = 2s;
constexpr int urgent_pings = 30;
/// With no pong for this long, game traffic goes back to the stream.
constexpr Clock::duration down_time = 1500ms;

}  // namespace

ServerPath::ServerPath(std::uint64_t id, const Key& key) : sealer_(id, key, Sealer::End::server) {
  static_assert(sizeof(challenge_key_) == crypto_shorthash_KEYBYTES);
  fill_randomly(challenge_key_);
}

Message ServerPath::challenge_for(const Address& address) const {
  Message challenge_bytes(crypto_shorthash_BYTES);
  crypto_shorthash(challenge_bytes.data(), reinterpret_cast<const std::uint8_t*>(address.data()), address.size(),
                   challenge_key_.data());
  return challenge_bytes;
}

Received ServerPath::take(Octets packet, const Address& from, Message spare) {
  const std::optional<Sealer::Opened> opened = sealer_.open(packet);
  spare.clear();
  Received received{.is_genuine = opened.has_value(), .reply = std::move(spare)};
  if (!opened) return received;
  if (opened->kind == PacketKind::response && from != address_ &&
      std::ranges::equal(opened->body, challenge_for(from))) {
    address_ = from;
    fill_randomly(challenge_key_);
  }
  if (from != address_) {
    // A straggler from an address that the client has left gets no answer.
    if (opened->is_newest && opened->body.size() >= crypto_shorthash_BYTES)
      received.reply = sealer_.seal(PacketKind::challenge, challenge_for(from));
  } else if (opened->kind == PacketKind::ping || opened->kind == PacketKind::response) {
    received.reply = sealer_.seal(PacketKind::pong, {}, std::move(received.reply));
  }
  if (opened->kind == PacketKind::message) received.message = opened->body;
  return received;
}

Received ClientPath::take(Octets packet, Clock::time_point now) {
  const std::optional<Sealer::Opened> opened = sealer_.open(packet);
  if (!opened) return {};
  Received received{.is_genuine = true};
  if (opened->kind == PacketKind::message) received.message = opened->body;
  if (opened->kind == PacketKind::challenge) received.reply = sealer_.seal(PacketKind::response, opened->body);
  if (opened->kind == PacketKind::pong) {
    last_pong_ = now;
    next_ping_ = now + usual_ping_time;
    unanswered_ = 0;
  }
  return received;
}

Message ClientPath::ping_if_due(Clock::time_point now) {
  if (now < next_ping_) return {};
  unanswered_ = std::min(unanswered_ + 1, urgent_pings);
  next_ping_ = now + (unanswered_ < urgent_pings ? urgent_ping_time : blocked_ping_time);
  // It is padded to the length of a challenge.
  return sealer_.seal(PacketKind::ping, Message(crypto_shorthash_BYTES));
}

bool ClientPath::is_up(Clock::time_point now) const { return last_pong_ && now - *last_pong_ < down_time; }

}  // namespace riposte::net
