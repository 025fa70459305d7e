#pragma once

#include <vector>

#include "wire/packed/inputs.hpp"

namespace riposte::wire {

/// Input frames that wait their turn, on either side of a connection. It can be shortened without changing what
/// happens to any button, or in which order.
class FrameQueue {
 public:
  /// `held` is what is down before its first frame.
  explicit FrameQueue(std::uint32_t held = 0) : held_(held) {}

  /// Ticks must rise. A button that is newly held counts as pressed.
  void push(TickFrame entry);
  /// It must not be empty.
  TickFrame pop();
  void drop_through(Tick tick);

  /// Of the frames that are due by `tick`, drops those in which no button goes down or up, but for the last.
  void thin_through(Tick tick);
  /// Drops such frames, the oldest first, until it has `most`. If that is not enough, the oldest two become one.
  void cut_to(std::size_t most);

  std::size_t size() const { return entries_.size(); }
  const TickFrame& operator[](std::size_t place) const { return entries_[place].frame; }
  /// The memory that its next frame will go in.
  const void* memory() const { return entries_.data(); }

 private:
  struct Entry {
    TickFrame frame;
    bool works_buttons = false;
  };

  void erase(std::size_t place);

  std::vector<Entry> entries_;
  std::uint32_t held_;  ///< In the last one pushed.
};

}  // namespace riposte::wire
