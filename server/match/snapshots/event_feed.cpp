#include "match/snapshots/event_feed.hpp"

#include "wire/packed/snapshot.hpp"

namespace riposte::match {
namespace {

std::uint64_t age_of(Tick tick, Tick now) { return static_cast<std::uint64_t>(std::max<std::int64_t>(0, now - tick)); }

}  // namespace

void PackedEvents::start(std::span<const Event> events) {
  events_ = events;
  known_.clear();
  known_.resize(events.size());
  bits_.clear();
}

Bits PackedEvents::write(const Event& event) {
  const wire::Layout& layout = wire::replicated_fields()[wire::RecordKind::event];
  row_.clear();
  wire::flatten(event, row_);
  const std::size_t first_byte = bits_.align();
  wire::write_changes(bits_, layout, layout.blank, 0, row_);
  return Bits::since(first_byte, bits_);
}

void EventFeed::add(Tick tick, wire::BitSpan packed) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  const std::size_t bytes = (packed.count + 7) / 8;
  const std::size_t first = std::exchange(packed_size_, packed_size_ + bytes);
  events_.push_back({tick, static_cast<std::uint32_t>(packed.count), dropped_size_ + first});
  if (packed_.size() < packed_size_ + word) packed_.resize(2 * (packed_size_ + word));
  for (std::size_t at = 0; at < bytes; at += word) std::memcpy(&packed_[first + at], packed.bytes + at, word);
}

bool EventFeed::acknowledge(std::uint32_t number) {
  if (number > sent_) return false;
  if (number <= acknowledged_) return true;
  const auto end = events_.begin() + (number - std::exchange(acknowledged_, number));
  const std::size_t bytes = end == events_.end() ? packed_size_ : end->start - dropped_size_;
  dropped_size_ += bytes;
  events_.erase(events_.begin(), end);
  packed_size_ -= bytes;
  std::memmove(packed_.data(), &packed_[bytes], packed_size_);
  return true;
}

std::size_t EventFeed::due_bits(Tick now) const {
  std::size_t bits = wire::number_bits(acknowledged_ + first_due() + 1, wire::first_event_order) +
                     wire::number_bits(events_.size() - first_due(), wire::event_count_order);
  for (const Entry& entry : std::span(events_).subspan(first_due()))
    bits += wire::number_bits(age_of(entry.tick, now), wire::event_age_order) + entry.bits;
  return bits;
}

void EventFeed::write_due(wire::BitWriter& out, Tick now) {
  out.number(acknowledged_ + first_due() + 1, wire::first_event_order);
  out.number(events_.size() - first_due(), wire::event_count_order);
  for (const Entry& entry : std::span(events_).subspan(first_due())) {
    out.number(age_of(entry.tick, now), wire::event_age_order);
    out.append({&packed_[entry.start - dropped_size_], entry.bits});
  }
  sent_ = acknowledged_ + static_cast<std::uint32_t>(events_.size());
}

}  // namespace riposte::match
