#include "wire/packed/frame_queue.hpp"

#include <utility>

namespace riposte::wire {

void FrameQueue::push(TickFrame entry) {
  InputFrame& frame = entry.frame;
  frame.pressed |= frame.held & ~held_;
  entries_.push_back({entry, std::exchange(held_, frame.held) != frame.held || frame.pressed != 0});
}

TickFrame FrameQueue::pop() {
  const TickFrame first = (*this)[0];
  erase(0);
  return first;
}

void FrameQueue::drop_through(Tick tick) {
  while (size() > 0 && (*this)[0].tick <= tick) erase(0);
}

void FrameQueue::thin_through(Tick tick) {
  for (std::size_t place = 0; place + 1 < size() && (*this)[place + 1].tick <= tick;) {
    if (entries_[place].works_buttons) {
      ++place;
    } else {
      erase(place);
    }
  }
}

void FrameQueue::cut_to(std::size_t most) {
  for (std::size_t place = 0; size() > most && place + 1 < size();) {
    if (entries_[place].works_buttons) {
      ++place;
    } else {
      erase(place);
    }
  }
  while (size() > most) {
    entries_[1].frame.frame.pressed |= (*this)[0].frame.pressed;
    entries_[1].works_buttons = true;
    erase(0);
  }
}

void FrameQueue::erase(std::size_t place) { entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(place)); }

}  // namespace riposte::wire
