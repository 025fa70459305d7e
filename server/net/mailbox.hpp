#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "net/limits.hpp"

namespace riposte::net {

using Message = std::vector<std::uint8_t>;

/// A bounded queue between two threads.
class Mailbox {
 public:
  /// False, and the message is not taken, if the mailbox is full.
  bool put(Message message) {
    const std::scoped_lock lock(mutex_);
    // The oldest message does not count, so that a large one leaves room for those that follow it at once.
    const std::size_t waiting = messages_.empty() ? 0 : bytes_ - messages_.front().size();
    if (messages_.size() >= max_mailbox_messages || waiting >= max_mailbox_bytes) return false;
    bytes_ += message.size();
    messages_.push_back(std::move(message));
    return true;
  }

  std::optional<Message> take() {
    const std::scoped_lock lock(mutex_);
    if (messages_.empty()) return std::nullopt;
    Message message = std::move(messages_.front());
    messages_.pop_front();
    bytes_ -= message.size();
    return message;
  }

 private:
  std::mutex mutex_;
  std::deque<Message> messages_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte::net
