#pragma once

#include "match/view_ring.hpp"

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

  /// `baseline` is a place in the ring, of a view that has the record. With none, the record is whole, after its name.
  Bits changes(List list, std::size_t place, std::optional<std::size_t> baseline);
  /// A whole unit that does not tell whom it is locked onto.
  Bits without_lock(std::size_t place);

  /// Until the next call of any of those.
  wire::BitSpan span(Bits bits) const { return bits.in(bits_); }

 private:
  Bits write(List list, std::uint32_t id, wire::Row row, std::optional<std::size_t> baseline);

  const ViewRing* ring_ = nullptr;
  const wire::VisibleWorld* world_ = nullptr;
  const wire::Names* names_ = nullptr;
  wire::BitWriter bits_;
  std::array<std::vector<Bits>, 2> known_;  ///< For each list: by baseline, with none last, and then by place.
  wire::FlatWorld flat_;
  wire::Values row_;
};

}  // namespace riposte::match
