#pragma once

#include "wire/packed/frame_queue.hpp"
#include "wire/packed/input_clock.hpp"

namespace riposte::wire {

/// One epoch's input, on the client: it turns controls into a frame for each tick, and repeats those until they are
/// acknowledged, or are of no more use.
class InputSender {
 public:
  explicit InputSender(int tick_rate = 1) : tick_rate_(tick_rate), clock_(tick_rate) {}

  /// For each newer snapshot.
  void observe(const SnapshotHeader& header, double now);

  /// Presses `buttons` in the next frame. A second tap of one goes into the frame after that, and so on.
  void tap(std::uint32_t buttons);

  /// Makes the frames that are due, and gives them until the next call. Presses wait for a frame each, in their order.
  /// With no `view_tick` in `controls`, a frame's is the tick before its own, as in a predicted picture.
  std::span<const TickFrame> update(const InputFrame& controls, double now);

  /// The input clock, or 0 while it stands. It stops at the greatest lead.
  double tick_at(double now);

  /// `inputs` has the epoch and the acknowledgements. Frames that have gone `by_stream` do not go that way again.
  Bytes message(Inputs inputs, double now, bool by_stream);

 private:
  /// The buttons as they were after a press or a release.
  struct Edge {
    std::uint32_t held = 0;
    std::uint32_t pressed = 0;
    std::uint32_t released = 0;
    double since = 0;
  };

  void note_buttons(const InputFrame& controls, double now);
  void make_frame(Tick tick, InputFrame frame);

  int tick_rate_;
  InputClock clock_;
  bool is_waiting_ = false;
  Tick last_made_{};
  Tick last_streamed_{};
  std::array<Tick, 3> last_in_datagrams_{};  ///< The newest frame of each of the last three, the oldest first.
  std::uint32_t held_ = 0;
  // Each of these has one for each frame to come.
  std::deque<Edge> edges_;
  std::deque<std::uint32_t> taps_;
  FrameQueue unacknowledged_;
  std::vector<TickFrame> made_;
};

}  // namespace riposte::wire
