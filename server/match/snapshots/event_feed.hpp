#pragma once

#include "core/event.hpp"
#include "core/prefetch.hpp"
#include "match/snapshots/snapshot_cache.hpp"

namespace riposte::match {

/// One tick's events. Each is packed once, however many clients are told of it.
class PackedEvents {
 public:
  void start(std::span<const Event> events);
  std::span<const Event> events() const { return events_; }

  // The bits last until the next call of either.
  wire::BitSpan pack(std::size_t place) {
    if (known_[place].count == 0) known_[place] = write(events_[place]);
    return known_[place].in(bits_);
  }
  /// `told` is the event at `place`, as one client is told it.
  wire::BitSpan pack(std::size_t place, const Event& told) {
    return told == events_[place] ? pack(place) : write(told).in(bits_);
  }

 private:
  Bits write(const Event& event);

  std::span<const Event> events_;
  std::vector<Bits> known_;
  wire::BitWriter bits_;
  wire::Values row_;
};

/// One client's events, numbered from 1 and kept until it acknowledges them.
class EventFeed {
 public:
  void add(Tick tick, wire::BitSpan packed);
  std::size_t unacknowledged() const { return events_.size(); }
  void prefetch() const {
    riposte::prefetch(events_.data());
    riposte::prefetch(packed_.data());
  }

  /// False if the client claims one that it was never sent.
  bool acknowledge(std::uint32_t number);

  bool has_due() const { return first_due() < events_.size(); }
  /// What `write_due` would take.
  std::size_t due_bits(Tick now) const;
  /// Writes those that the client may still lack. They count as sent.
  void write_due(wire::BitWriter& out, Tick now);

  /// The last that were due have gone where they cannot be lost, so they are not due again.
  void mark_sent_reliably() { sent_reliably_ = sent_; }
  /// They have gone in a snapshot over the stream. The client takes that, unless a datagram overtakes it.
  void mark_streamed() { streamed_ = sent_; }
  /// Those are due again.
  void doubt_streamed() { streamed_ = 0; }
  std::uint32_t sent() const { return sent_; }

 private:
  struct Entry {
    Tick tick{};
    std::uint32_t bits = 0;
    std::size_t start = 0;  ///< Among all the bytes that it has ever had.
  };

  std::size_t first_due() const { return std::max({acknowledged_, sent_reliably_, streamed_}) - acknowledged_; }

  std::vector<Entry> events_;
  Bytes packed_;  ///< Theirs in turn, each from a new byte; and past `packed_size_`, at least a word to spare.
  std::size_t packed_size_ = 0;
  std::size_t dropped_size_ = 0;  ///< Of the bytes that came before those.
  std::uint32_t acknowledged_ = 0;
  std::uint32_t sent_reliably_ = 0;
  std::uint32_t streamed_ = 0;
  std::uint32_t sent_ = 0;
};

}  // namespace riposte::match
