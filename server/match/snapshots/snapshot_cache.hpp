#pragma once

#include "match/snapshots/view_ring.hpp"
#include "wire/limits.hpp"

namespace riposte::match {

/// Where some bits are among others.
struct Bits {
  std::uint32_t first_byte = 0;
  std::uint32_t count = 0;

  /// All that `out` has from a byte on.
  static Bits since(std::size_t first, const wire::BitWriter& out) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(out.bit_count() - first * 8)};
  }
  wire::BitSpan in(const wire::BitWriter& out) const { return {out.bytes().data() + first_byte, count}; }
};

/// The bits of a match's newest view, while its clients are shown it. A record's changes from one baseline are written
/// once, however many clients are sent them.
class SnapshotCache {
 public:
  /// Adds `view` to `ring`. It keeps the references until it is next started.
  void start(ViewRing& ring, const wire::VisibleWorld& view, const wire::Names& names);

  const ViewRing& ring() const { return *ring_; }
  const wire::VisibleWorld& world() const { return *world_; }

  /// What a client's priorities need of a record, apart from the rest so that a crowd's stay in the cache.
  struct Spot {
    std::int32_t x = 0;
    std::int32_t z = 0;
    UnitId lock{};
  };
  std::span<const Spot> spots(List list) const { return spots_.at(number(list)); }

  /// The place in the ring of the view of `tick`, or `no_baseline`.
  std::uint8_t baseline_at(Tick tick) const {
    // With no branch, this compiles to vector instructions.
    std::uint32_t found = 0;
    for (std::uint32_t place = 0; place < ticks_.size(); ++place)
      found |= (place + 1) & (ticks_.at(place) == tick ? ~0U : 0U);
    return tick == Tick{} || found == 0 ? no_baseline : static_cast<std::uint8_t>(found - 1);
  }
  static constexpr std::uint8_t no_baseline = wire::max_baselines;

  /// `baseline` must have the record. With none, the record is whole, after its name.
  Bits changes(List list, std::size_t place, std::uint8_t baseline) {
    const std::size_t column = std::min<std::size_t>(baseline, ring_->size());
    Bits& known = known_.at(number(list))[column * spots(list).size() + place];
    if (known.count == 0) known = write(list, place, rows_of(ring_->newest(), list)[place], baseline);
    return known;
  }
  /// A whole unit that does not tell whom it is locked onto.
  Bits without_lock(std::size_t place);

  /// Until the next call of any of those.
  wire::BitSpan span(Bits bits) const { return bits.in(bits_); }

 private:
  Bits write(List list, std::size_t place, wire::Row row, std::uint8_t baseline);

  const ViewRing* ring_ = nullptr;
  const wire::VisibleWorld* world_ = nullptr;
  const wire::Names* names_ = nullptr;
  std::array<Tick, wire::max_baselines> ticks_{};  ///< Of the ring's views but the newest, and then 0.
  std::array<std::vector<Spot>, 2> spots_;
  wire::BitWriter bits_;
  std::array<std::vector<Bits>, 2> known_;  ///< For each list: by baseline, with none last, and then by place.
  wire::FlatWorld flat_;
  wire::VisibleUnit unlocked_;
  wire::Values row_;
};

}  // namespace riposte::match
