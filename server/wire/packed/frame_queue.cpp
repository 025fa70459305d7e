#include "wire/packed/frame_queue.hpp"

#include <utility>

namespace riposte::wire {

void FrameQueue::push(TickFrame entry) {
  InputFrame& frame = entry.frame;
  frame.pressed |= frame.held & ~held_;
  works_buttons_.push_back(std::exchange(held_, frame.held) != frame.held || frame.pressed != 0);
  frames_.push_back(entry);
}

TickFrame FrameQueue::pop() {
  const TickFrame first = frames_.front();
  erase(0);
  return first;
}

void FrameQueue::drop_through(Tick tick) {
  while (!frames_.empty() && frames_.front().tick <= tick) erase(0);
}

void FrameQueue::thin_through(Tick tick) {
  for (std::size_t place = 0; place + 1 < frames_.size() && frames_[place + 1].tick <= tick;) {
    if (works_buttons_[place]) {
      ++place;
    } else {
      erase(place);
    }
  }
}

void FrameQueue::cut_to(std::size_t most) {
  for (std::size_t place = 0; frames_.size() > most && place + 1 < frames_.size();) {
    if (works_buttons_[place]) {
      ++place;
    } else {
      erase(place);
    }
  }
  while (frames_.size() > most) {
    frames_[1].frame.pressed |= frames_[0].frame.pressed;
    works_buttons_[1] = true;
    erase(0);
  }
}

void FrameQueue::erase(std::size_t place) {
  frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(place));
  works_buttons_.erase(works_buttons_.begin() + static_cast<std::ptrdiff_t>(place));
}

}  // namespace riposte::wire
