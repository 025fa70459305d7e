#pragma once

#include "client/session.hpp"
#include "net/udp/paths.hpp"

namespace riposte::client {

/// How long the game's last controls, and its last picture, count as its present ones.
inline constexpr std::chrono::milliseconds lasting_time{250};

/// What is to be sent.
struct Outbox {
  std::vector<Bytes> stream;
  std::vector<Bytes> packets;
};

/// Carries a session over one connection, with no I/O: on UDP while that works, and otherwise on the stream.
class TransportSelector {
 public:
  explicit TransportSelector(Session& session) : session_(session) {}

  // Each says whether it gave a newer world.
  bool take_message(ByteView message, Time now);
  bool take_packet(ByteView packet, Time now);

  /// The present controls. They go out if a frame is due.
  void send(const wire::InputFrame& frame, Time now);
  /// A predicted picture is of the newest frame, which may have come due since the game gave its controls. So call this
  /// before each.
  void repeat_controls(Time now);
  /// Call it often. It tries UDP, and acknowledges snapshots for a client that sends no controls.
  void keep_up(Time now);

  Outbox take_outbox() { return std::exchange(outbox_, {}); }
  bool is_on_udp(Time now) const { return path_ && path_->is_up(now); }
  std::uint64_t bytes_received() const { return bytes_received_; }

 private:
  void add_frame(const wire::InputFrame& frame, Time now);
  void send_inputs(Time now);

  Session& session_;
  std::optional<net::ClientPath> path_;
  Outbox outbox_;
  wire::InputFrame controls_;
  Time controls_at_;
  Tick acknowledged_{};
  Time last_sent_;
  std::uint64_t bytes_received_ = 0;
};

}  // namespace riposte::client
