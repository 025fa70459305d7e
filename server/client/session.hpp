#pragma once

#include <deque>

#include "client/server_clock.hpp"
#include "wire/frame_queue.hpp"

namespace riposte::client {

enum class Status : std::uint8_t {
  joining,
  playing,
  reconnecting,  ///< The connection broke, or the match was suspended. What it last saw can still be read.
  ended,         ///< The server said goodbye.
  refused,       ///< The server sent an error.
  failed,        ///< It could not connect, or the server sent nonsense.
};

/// A client's side of the protocol, with no I/O: bytes go in and bytes come out, over any transport.
class Session {
 public:
  /// Takes a message from the server. True if it gave a newer world.
  bool receive(ByteView message, Time now = {});

  /// Presses `buttons` in the next frame. A second tap of one goes into the frame after that, and so on.
  void tap(std::uint32_t buttons);

  /// Numbers this tick's controls. Call it once a tick while playing. A `view_tick` of 0 stands for that of `world()`.
  /// It does nothing for a spectator, or while the match waits.
  void add_frame(wire::InputFrame frame);
  /// All that is still unacknowledged, and its own acknowledgements.
  wire::Inputs inputs(Time now = {}) const;
  /// Both of those, encoded.
  Bytes input_message(const wire::InputFrame& frame, Time now = {});

  /// For the transport to report that it has broken. If the session has a token, it is then `reconnecting`.
  void interrupt(std::string reason);
  /// `first` was its first Join. This is the one to send on a new connection.
  wire::Join rejoin(wire::Join first) const;

  /// Gives up. The first reason given stands.
  void fail(std::string reason);

  Status status() const { return status_; }
  bool is_over() const { return status_ > Status::reconnecting; }
  /// Why it is over, or reconnecting.
  const std::string& reason() const { return reason_; }
  wire::ErrorCode error_code() const { return error_code_; }
  /// Whether it is reconnecting because the server said that it would be back.
  bool is_suspended() const { return is_suspended_; }

  // Empty until the status is `playing`. Every index in a world or an event is within the description's lists.
  const wire::Welcome& welcome() const { return epoch_.welcome; }
  const wire::Description& description() const { return epoch_.welcome.description; }
  const wire::VisibleWorld& world() const { return epoch_.worlds.back(); }
  const wire::Names& names() const { return epoch_.names; }
  const std::optional<wire::Own>& own() const { return epoch_.own; }
  const std::map<std::uint16_t, wire::Seat>& seats() const { return epoch_.seats; }
  const ServerClock& clock() const { return epoch_.clock; }
  /// Whether the match stands still until its players are in.
  bool is_waiting() const { return epoch_.is_waiting; }
  /// Only a server that plays a recording sends these. Otherwise the last tick is 0.
  const wire::Timeline& timeline() const { return timeline_; }
  const wire::Playback& playback() const { return playback_; }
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
    wire::FrameQueue held_back;      ///< Those given while `unacknowledged` was full.
    std::deque<std::uint32_t> taps;  ///< For each frame to come.
    std::map<std::uint16_t, wire::Seat> seats;
    ServerClock clock;
    bool is_waiting = false;
  };

  void take_welcome(wire::Welcome welcome);
  void take_playback(const wire::Playback& playback);
  void take_farewell(const wire::ServerMessage& message);
  Result<> take_events(std::uint32_t first, const std::vector<Event>& events);
  Result<> take_own(std::optional<wire::Own> own);
  Result<> take_snapshot(wire::Snapshot snapshot);
  Result<> take_world(const wire::Snapshot& snapshot);
  void end(Status status, std::string reason);

  Status status_ = Status::joining;
  std::string reason_;
  wire::ErrorCode error_code_{};
  bool is_suspended_ = false;
  wire::Timeline timeline_;
  wire::Playback playback_;
  Epoch epoch_;
};

}  // namespace riposte::client
