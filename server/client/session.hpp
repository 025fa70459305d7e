#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "client/server_clock.hpp"
#include "predict/picture.hpp"
#include "wire/messages.hpp"

namespace riposte::client {

using predict::Animation;
using predict::CancelWindow;
using predict::Correction;
using predict::DrawnThing;
using predict::DrawnUnit;
using predict::Picture;
using predict::PredictedEvent;
using predict::Verdict;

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
  Session();
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// Takes a message from the server. True if it gave a newer world.
  bool receive(ByteView message, Time now = {});

  /// Presses `buttons` in the next frame. A second tap of one goes into the frame after that, and so on.
  void tap(std::uint32_t buttons);

  /// Makes a frame of these controls for each tick that has begun by the input clock, and returns how many. A press
  /// waits for the next frame. Call it at least once a tick. A `view_tick` of 0 stands for that of the predicted
  /// picture, or with none, for that of `world()`. It does nothing for a spectator, or while the match waits.
  std::size_t add_frame(wire::InputFrame frame, Time now);
  /// The frames that are still unacknowledged, and its own acknowledgements. Frames that have gone `by_stream`, where
  /// they cannot be lost, do not go that way again.
  Bytes inputs(Time now, bool by_stream);
  /// Both of those, for a stream.
  Bytes input_message(const wire::InputFrame& frame, Time now);

  /// What to draw, if it predicts. Otherwise draw from a `History`.
  std::optional<Picture> predicted_picture(Time now);
  bool is_predicting() const;
  /// It plays as a thin client until the next epoch. The server goes on sending the state to predict from.
  void stop_predicting();
  /// Why it does not, if that is a fault.
  const std::string& prediction_fault() const;
  /// Each cue, contact, launch and impact, as soon as it is in the picture, and then what became of those that were
  /// predicted. Without prediction, each is unforeseen.
  std::vector<PredictedEvent> take_predicted(Time now);
  std::vector<Correction> take_corrections();

  /// For the transport to report that it has broken. If the session has a token, it is then `reconnecting`.
  void interrupt(std::string reason);
  /// `first` was its first Join. This is the one to send on a new connection.
  wire::Join rejoin(wire::Join first) const;
  /// Whether it has joined with a token, and so can wait for a match that is between servers.
  void set_has_token(bool has_token) { has_token_ = has_token; }

  /// Gives up. The first reason given stands.
  void fail(std::string reason);

  Status status() const { return status_; }
  bool is_over() const { return status_ > Status::reconnecting; }
  /// Why it is over, or reconnecting.
  const std::string& reason() const { return reason_; }
  wire::ErrorCode error_code() const { return error_code_; }
  /// Whether it is reconnecting because the server said that it would be back.
  bool is_suspended() const { return is_suspended_; }

  /// The URL of the server that the match has moved to, once, if a Goodbye has said. Dial that next.
  std::string take_new_address() { return std::exchange(new_address_, {}); }

  // Empty until the status is `playing`. Every index in a world or an event is within the description's lists.
  const wire::Welcome& welcome() const { return epoch_.welcome; }
  const wire::Description& description() const { return *epoch_.description; }
  const wire::VisibleWorld& world() const;
  const wire::Names& names() const;
  const std::optional<wire::Own>& own() const;
  const std::map<std::uint16_t, wire::Seat>& seats() const { return epoch_.seats; }
  const ServerClock& clock() const { return epoch_.clock; }
  /// Whether the match stands still, for its players to come or in a pause.
  bool is_waiting() const { return epoch_.is_waiting; }
  /// Only a server that plays a recording sends these. Otherwise the last tick is 0.
  const wire::Timeline& timeline() const { return timeline_; }
  const wire::Playback& playback() const { return playback_; }
  const wire::VisibleUnit* own_unit() const {
    const std::optional<wire::Own>& self = own();
    return self ? world().find(self->unit) : nullptr;
  }

  /// The events since the last call, each once and in order. Take them after each new world: a new epoch drops any
  /// that are left, since their ids mean nothing in it.
  std::vector<Event> take_events();

  /// The custom messages since the last call, in order. It keeps the last 1,024.
  std::vector<wire::CustomMessage> take_messages();

  /// From 0 to 1: where an animator should be in the machine's state.
  double normalized_time(const wire::VisibleMachine& machine) const;
  /// Normalized time a second: 0 in hit-stop.
  double rate(const wire::VisibleMachine& machine) const;

 private:
  /// All that a new epoch starts afresh.
  struct Epoch {
    wire::Welcome welcome;
    std::shared_ptr<const wire::Description> description = std::make_shared<const wire::Description>();
    std::vector<Event> events;
    std::deque<PredictedEvent> undrawn;  ///< Without prediction, events wait for the picture to reach them.
    std::map<std::uint16_t, wire::Seat> seats;
    ServerClock clock;
    bool is_waiting = false;
  };

  /// What reads packed messages and predicts. Its headers are not installed.
  struct Internals;

  Result<bool> take_whole(ByteView message, Time now);
  Result<bool> take_packed(ByteView message, Time now);
  Result<> take_content(wire::Content content);
  Result<> take_welcome(wire::Welcome welcome);
  void take_playback(const wire::Playback& playback);
  void take_farewell(const wire::ServerMessage& message);
  void come_back(std::string reason);
  void end(Status status, std::string reason);

  Status status_ = Status::joining;
  std::string reason_;
  wire::ErrorCode error_code_{};
  bool is_suspended_ = false;
  bool has_token_ = false;
  std::string new_address_;
  std::deque<wire::CustomMessage> messages_;
  wire::Timeline timeline_;
  wire::Playback playback_;
  Epoch epoch_;
  std::unique_ptr<Internals> internals_;
};

}  // namespace riposte::client
