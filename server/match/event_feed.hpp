#pragma once

#include <deque>

#include "wire/messages.hpp"

namespace riposte::match {

/// One client's events, numbered from 1 and kept until it acknowledges them.
class EventFeed {
 public:
  void add(const Event& event) { events_.push_back(event); }
  std::size_t unacknowledged() const { return events_.size(); }

  /// False if the client claims one that it was never sent.
  bool acknowledge(std::uint32_t number);

  /// Those that the client may still lack. They count as sent.
  wire::Events due();

  /// The last that were due have gone where they cannot be lost, so they are not due again.
  void mark_sent_reliably() { sent_reliably_ = sent_; }

 private:
  std::deque<Event> events_;
  std::uint32_t acknowledged_ = 0;
  std::uint32_t sent_reliably_ = 0;
  std::uint32_t sent_ = 0;
};

}  // namespace riposte::match
