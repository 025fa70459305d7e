#include "match/event_feed.hpp"

namespace riposte::match {

bool EventFeed::acknowledge(std::uint32_t number) {
  if (number > sent_) return false;
  for (; acknowledged_ < number; ++acknowledged_) events_.pop_front();
  return true;
}

wire::Events EventFeed::due() {
  const std::uint32_t safe = std::max(acknowledged_, sent_reliably_);
  sent_ = acknowledged_ + static_cast<std::uint32_t>(events_.size());
  if (safe == sent_) return {};
  return {.first_event = safe + 1, .events = {events_.begin() + (safe - acknowledged_), events_.end()}};
}

}  // namespace riposte::match
