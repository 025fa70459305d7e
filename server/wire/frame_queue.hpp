#pragma once

#include <vector>

#include "wire/messages.hpp"

namespace riposte::wire {

/// Input frames that wait their turn, on either side of a connection. It can be shortened without changing what
/// happens to any button, or in which order.
class FrameQueue {
 public:
  struct Entry {
    InputFrame frame;
    std::uint32_t number = 0;  ///< From 1, among all that were pushed.
    bool works_buttons = false;
  };

  /// A button that is newly held counts as pressed. Past `max_waiting_frames`, the oldest two become one.
  void push(InputFrame frame);
  /// It must not be empty.
  Entry pop();

  /// Drops frames in which no button goes down or up, the oldest first, until it has `wanted` or none is left to
  /// drop. The newest always stays.
  void thin_to(std::size_t wanted);

  std::size_t size() const { return entries_.size(); }
  std::uint32_t pushed() const { return pushed_; }

 private:
  std::vector<Entry> entries_;
  std::uint32_t pushed_ = 0;
  std::uint32_t held_ = 0;  ///< In the last one pushed.
};

}  // namespace riposte::wire
