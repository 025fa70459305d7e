#include "client/transport_selector.hpp"

namespace riposte::client {
namespace {

static_assert(wire::max_datagram_message_bytes == net::max_packet_bytes - net::packet_overhead_bytes);

/// Longer than a tick at any rate, so that it adds nothing for a client that does send its controls.
constexpr std::chrono::milliseconds acknowledge_time{150};

}  // namespace

bool TransportSelector::take_message(ByteView message, Time now) {
  bytes_received_ += message.size();
  const bool is_newer = session_.receive(message, now);
  const wire::UdpOffer& offer = session_.welcome().udp;
  if (!path_ && session_.status() == Status::playing && offer.key.size() == net::Key{}.size()) {
    net::Key key{};
    std::ranges::copy(offer.key, key.begin());
    path_.emplace(offer.id, key);
  }
  return is_newer;
}

bool TransportSelector::take_packet(ByteView packet, Time now) {
  if (!path_) return false;
  net::Received received = path_->take(packet, now);
  if (!received.reply.empty()) outbox_.packets.push_back(std::move(received.reply));
  return received.message && take_message(*received.message, now);
}

void TransportSelector::send(const wire::InputFrame& frame, Time now) {
  if (session_.status() != Status::playing) return;
  session_.add_frame(frame);
  send_inputs(now);
}

void TransportSelector::keep_up(Time now) {
  if (session_.status() != Status::playing) return;
  if (Bytes ping = path_ ? path_->ping_if_due(now) : Bytes{}; !ping.empty()) outbox_.packets.push_back(std::move(ping));
  if (session_.world().tick != acknowledged_ && now - last_sent_ >= acknowledge_time) send_inputs(now);
}

void TransportSelector::send_inputs(Time now) {
  wire::Inputs inputs = session_.inputs(now);
  if (std::exchange(epoch_, inputs.epoch) != inputs.epoch) frames_streamed_ = 0;
  acknowledged_ = inputs.snapshot_ack;
  last_sent_ = now;
  const std::vector<wire::InputFrame> frames = std::move(inputs.frames);
  const std::uint32_t first = inputs.first_frame;
  const auto message_of = [&](std::size_t from, std::size_t most) {
    inputs.first_frame = first + static_cast<std::uint32_t>(from);
    const std::span<const wire::InputFrame> part =
        std::span(frames).subspan(from, std::min(most, frames.size() - from));
    inputs.frames.assign(part.begin(), part.end());
    return wire::encode(inputs);
  };
  if (!path_ || !path_->is_up(now)) {
    outbox_.stream.push_back(message_of(std::max(first, frames_streamed_ + 1) - first, frames.size()));
    frames_streamed_ = first - 1 + static_cast<std::uint32_t>(frames.size());
    return;
  }
  for (std::size_t from = 0; from == 0 || from < frames.size(); from += wire::max_datagram_frames)
    outbox_.packets.push_back(path_->seal(message_of(from, wire::max_datagram_frames)));
}

}  // namespace riposte::client
