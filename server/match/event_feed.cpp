#include "match/event_feed.hpp"

#include "wire/packed/snapshot.hpp"

namespace riposte::match {
namespace {

std::uint64_t age_of(Tick tick, Tick now) { return static_cast<std::uint64_t>(std::max<std::int64_t>(0, now - tick)); }

}  // namespace

void PackedEvents::start(std::span<const Event> events) {
  events_ = events;
  known_.assign(events.size(), {});
  bits_.clear();
}

wire::BitSpan PackedEvents::pack(std::size_t place, const Event& told) {
  Bits altered;
  Bits& known = told == events_[place] ? known_[place] : altered;
  if (known.count == 0) {
    const wire::Layout& layout = wire::replicated_fields()[wire::RecordKind::event];
    row_.clear();
    wire::flatten(told, row_);
    const std::size_t first_byte = bits_.align();
    wire::write_changes(bits_, layout, layout.blank, 0, row_);
    known = Bits::since(first_byte, bits_);
  }
  return known.in(bits_);
}

void EventFeed::add(Tick tick, wire::BitSpan packed) {
  events_.push_back({tick, static_cast<std::uint32_t>(packed.count)});
  packed_.insert(packed_.end(), packed.bytes, packed.bytes + events_.back().bytes());
}

bool EventFeed::acknowledge(std::uint32_t number) {
  if (number > sent_) return false;
  if (number <= acknowledged_) return true;
  const auto end = events_.begin() + (number - std::exchange(acknowledged_, number));
  std::size_t bytes = 0;
  std::for_each(events_.begin(), end, [&](const Entry& entry) { bytes += entry.bytes(); });
  events_.erase(events_.begin(), end);
  packed_.erase(packed_.begin(), packed_.begin() + static_cast<std::ptrdiff_t>(bytes));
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
  const std::uint8_t* packed = packed_.data();
  for (std::size_t place = 0; place < events_.size(); packed += events_[place++].bytes()) {
    if (place < first_due()) continue;
    out.number(age_of(events_[place].tick, now), wire::event_age_order);
    out.append({packed, events_[place].bits});
  }
  sent_ = acknowledged_ + static_cast<std::uint32_t>(events_.size());
}

}  // namespace riposte::match
