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
  controls_ = frame;
  controls_.pressed = 0;
  controls_at_ = now;
  add_frame(frame, now);
}

void TransportSelector::repeat_controls(Time now) {
  if (session_.is_predicting() && now - controls_at_ < lasting_time) add_frame(controls_, now);
}

void TransportSelector::add_frame(const wire::InputFrame& frame, Time now) {
  if (session_.status() != Status::playing) return;
  const bool makes_frames = session_.welcome().seat != 0 && !session_.is_waiting();
  if (session_.add_frame(frame, now) > 0 || (!makes_frames && session_.world().tick != acknowledged_)) send_inputs(now);
}

void TransportSelector::keep_up(Time now) {
  if (session_.status() != Status::playing) return;
  if (Bytes ping = path_ ? path_->ping_if_due(now) : Bytes{}; !ping.empty()) outbox_.packets.push_back(std::move(ping));
  // A player whose UDP has stopped gets no snapshots, and so soon makes no frames. Only its inputs bring them to the
  // stream.
  const bool has_news =
      session_.world().tick != acknowledged_ || (session_.welcome().seat != 0 && !session_.is_waiting());
  if (has_news && now - last_sent_ >= acknowledge_time) send_inputs(now);
}

void TransportSelector::send_inputs(Time now) {
  acknowledged_ = session_.world().tick;
  last_sent_ = now;
  if (path_ && path_->is_up(now)) {
    outbox_.packets.push_back(path_->seal(session_.inputs(now, false)));
  } else {
    outbox_.stream.push_back(session_.inputs(now, true));
  }
}

}  // namespace riposte::client
