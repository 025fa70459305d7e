#include "wire/frame_queue.hpp"

#include <utility>

namespace riposte::wire {

void FrameQueue::push(InputFrame frame) {
  const std::uint32_t held_before = std::exchange(held_, frame.held);
  frame.pressed |= frame.held & ~held_before;
  entries_.push_back({frame, ++pushed_, frame.pressed != 0 || frame.held != held_before});
  thin_to(max_waiting_frames);
  if (entries_.size() <= max_waiting_frames) return;
  const Entry oldest = pop();
  entries_.front().frame.pressed |= oldest.frame.pressed;
}

FrameQueue::Entry FrameQueue::pop() {
  const Entry oldest = entries_.front();
  entries_.erase(entries_.begin());
  return oldest;
}

void FrameQueue::thin_to(std::size_t wanted) {
  if (entries_.size() <= wanted) return;
  std::size_t surplus = entries_.size() - wanted;
  std::erase_if(entries_, [&](const Entry& entry) {
    if (surplus == 0 || entry.works_buttons || entry.number == pushed_) return false;
    --surplus;
    return true;
  });
}

}  // namespace riposte::wire
