#pragma once

#include <atomic>
#include <cstring>
#include <utility>

#include "net/mailbox.hpp"

namespace riposte::net {

/// A bounded queue of small messages. They lie end to end in one buffer, so that in the usual case of one at a time,
/// each reuses the memory of the last. Threads that share it must hold a lock for all but `is_empty`.
class Inbox {
 public:
  explicit Inbox(std::size_t most_messages) : most_messages_(most_messages) {}

  bool is_empty() const { return count_.load(std::memory_order_acquire) == 0; }
  bool is_full() const { return count_ >= most_messages_; }

  /// False, and the message is not taken, if it is full or has `max_mailbox_bytes` behind its oldest.
  bool put(Octets message) {
    if (is_full() || (count_ > 0 && bytes_.size() - end_of_oldest() >= max_mailbox_bytes)) return false;
    const std::size_t size = message.size();
    const auto* head = reinterpret_cast<const std::uint8_t*>(&size);
    bytes_.insert(bytes_.end(), head, head + sizeof(size));
    bytes_.insert(bytes_.end(), message.begin(), message.end());
    count_.store(count_ + 1, std::memory_order_release);
    return true;
  }

  /// False if there is none. It uses the memory of `message` again.
  bool take(Message& message) {
    if (is_empty()) return false;
    const std::size_t end = end_of_oldest();
    message.assign(&bytes_[first_] + sizeof(std::size_t), bytes_.data() + end);
    first_ = end;
    count_.store(count_ - 1, std::memory_order_release);
    // What has been taken is cut off once it is half, so that no byte is moved more than once on average.
    if (first_ * 2 >= bytes_.size()) {
      bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)));
      if (bytes_.empty() && bytes_.capacity() > kept_bytes) bytes_.shrink_to_fit();
    }
    return true;
  }

  /// Asks for the memory that the next message will go in.
  void prefetch() const { __builtin_prefetch(bytes_.data()); }

 private:
  static constexpr std::size_t kept_bytes = 4096;

  std::size_t end_of_oldest() const {
    std::size_t size = 0;
    std::memcpy(&size, &bytes_[first_], sizeof(size));
    return first_ + sizeof(size) + size;
  }

  std::atomic<std::size_t> count_ = 0;
  std::size_t most_messages_;
  std::size_t first_ = 0;
  Message bytes_;  ///< From `first_`: each message's size, and then it.
};

}  // namespace riposte::net
