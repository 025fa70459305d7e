#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "net/limits.hpp"

namespace riposte::net {

using Message = std::vector<std::uint8_t>;
using Octets = std::span<const std::uint8_t>;

/// Messages that many connections send, and that are held once for all of them. There is at least one.
using SharedMessages = std::shared_ptr<const std::vector<Message>>;

/// A bounded queue between two threads.
class Mailbox {
 public:
  /// False, and the message is not taken, if the mailbox is full.
  bool put(Message message) { return put_entry({std::move(message)}); }

  /// However long they are, they count as one message of no bytes.
  bool put_shared(SharedMessages messages) { return put_entry({{}, std::move(messages)}); }

  std::optional<Message> take() {
    const std::scoped_lock lock(mutex_);
    if (entries_.empty()) return std::nullopt;
    Entry& first = entries_.front();
    bytes_ -= first.message.size();
    Message message = first.shared ? Message(first.shared->at(first.taken++)) : std::move(first.message);
    if (!first.shared || first.taken == first.shared->size()) entries_.pop_front();
    return message;
  }

 private:
  struct Entry {
    Message message;
    SharedMessages shared;
    std::size_t taken = 0;
  };

  bool put_entry(Entry entry) {
    const std::scoped_lock lock(mutex_);
    // The oldest message does not count, so that a large one leaves room for those that follow it at once.
    const std::size_t waiting = entries_.empty() ? 0 : bytes_ - entries_.front().message.size();
    if (entries_.size() >= max_mailbox_messages || waiting >= max_mailbox_bytes) return false;
    bytes_ += entry.message.size();
    entries_.push_back(std::move(entry));
    return true;
  }

  std::mutex mutex_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace riposte::net
