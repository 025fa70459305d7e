#pragma once

#include <deque>

#include "sim/commands.hpp"
#include "wire/messages.hpp"

namespace riposte::match {

/// Turns a client's numbered, repeated input frames into one input a tick.
class InputQueue {
 public:
  explicit InputQueue(int tick_rate);

  /// Frames that it has had before are passed over. One that leaves a gap is an error.
  Result<> receive(const wire::Inputs& inputs);

  /// This tick's input, if it is not just the last one again.
  std::optional<sim::Input> next();

  std::uint32_t received() const { return received_; }
  std::uint32_t applied() const { return received_ - static_cast<std::uint32_t>(waiting_.size()); }

 private:
  std::size_t max_waiting_;
  Ticks max_silence_;
  std::deque<wire::InputFrame> waiting_;
  std::uint32_t received_ = 0;
  std::uint32_t last_held_ = 0;  ///< In the last frame received.
  Ticks silence_ = 0;
  sim::Input last_;
};

}  // namespace riposte::match
