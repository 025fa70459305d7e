#pragma once

#include <deque>

#include "wire/messages.hpp"

namespace riposte::client {

enum class Status : std::uint8_t {
  joining,
  playing,
  ended,    ///< The server said goodbye.
  refused,  ///< The server sent an error.
  failed,   ///< The connection broke, or the server sent nonsense.
};

/// A client's side of the protocol, with no I/O: bytes go in and bytes come out, over any transport.
class Session {
 public:
  /// Takes a message from the server. True if it gave a newer world.
  bool receive(ByteView message);

  /// Numbers this tick's controls, and gives the message that carries them with all that is still unacknowledged.
  /// Call it once a tick while playing.
  Bytes input_message(const wire::InputFrame& frame);

  /// For the transport to report that it has broken. The first reason given stands.
  void fail(std::string reason);

  Status status() const { return status_; }
  bool is_over() const { return status_ > Status::playing; }
  /// Why it is over.
  const std::string& reason() const { return reason_; }
  wire::ErrorCode error_code() const { return error_code_; }

  // Empty until the status is `playing`. Every index in a world or an event is within the description's lists.
  const wire::Welcome& welcome() const { return epoch_.welcome; }
  const wire::Description& description() const { return epoch_.welcome.description; }
  const wire::VisibleWorld& world() const { return epoch_.worlds.back(); }
  const wire::Names& names() const { return epoch_.names; }
  const std::optional<wire::Own>& own() const { return epoch_.own; }
  const wire::VisibleUnit* own_unit() const { return epoch_.own ? world().find(epoch_.own->unit) : nullptr; }

  /// The events since the last call, each once and in order. Take them after each new world: a new epoch drops any
  /// that are left, since their ids mean nothing in it.
  std::vector<Event> take_events();

  /// From 0 to 1: where an animator should be in the machine's state.
  double normalized_time(const wire::VisibleMachine& machine) const;
  /// Normalized time a second: 0 in hit-stop.
  double rate(const wire::VisibleMachine& machine) const;

 private:
  /// All that a new epoch starts afresh.
  struct Epoch {
    wire::Welcome welcome;
    std::deque<wire::VisibleWorld> worlds{1};  ///< Possible baselines, then the latest.
    wire::Names names;
    std::optional<wire::Own> own;
    std::vector<Event> events;
    std::uint32_t events_received = 0;
    std::vector<wire::InputFrame> unacknowledged;
    std::uint32_t frames_acknowledged = 0;
    /// Stands for the frames given while `unacknowledged` was full.
    std::optional<wire::InputFrame> held_back;
    std::uint32_t last_held = 0;
  };

  Result<> take_snapshot(wire::Snapshot snapshot);
  Result<> take_world(const wire::Snapshot& snapshot);
  void end(Status status, std::string reason);

  Status status_ = Status::joining;
  std::string reason_;
  wire::ErrorCode error_code_{};
  Epoch epoch_;
};

}  // namespace riposte::client
