#include "match/snapshots/snapshot_cache.hpp"

namespace riposte::match {

void SnapshotCache::start(ViewRing& ring, const wire::VisibleWorld& view, const wire::Names& names) {
  wire::flatten(view, flat_);
  ring.add(flat_);
  ring_ = &ring;
  world_ = &view;
  names_ = &names;
  bits_.clear();
  ticks_ = {};
  for (std::size_t place = 0; place + 1 < ring.size(); ++place) ticks_.at(place) = ring[place].tick;
  for (const List list : {List::units, List::things}) {
    spots_.at(number(list)).clear();
    known_.at(number(list)).clear();
    known_.at(number(list)).resize((ring.size() + 1) * rows_of(ring.newest(), list).size());
  }
  for (const wire::VisibleUnit& unit : view.units) spots_[0].push_back({unit.x, unit.z, unit.lock});
  for (const wire::VisibleThing& thing : view.things) spots_[1].push_back({thing.position[0], thing.position[2]});
}

Bits SnapshotCache::without_lock(std::size_t place) {
  unlocked_ = world_->units[place];
  unlocked_.lock = UnitId::none;
  row_.clear();
  wire::flatten(unlocked_, row_);
  return write(List::units, place, row_, no_baseline);
}

Bits SnapshotCache::write(List list, std::size_t place, wire::Row row, std::uint8_t baseline) {
  const wire::Layout& layout = layout_of(list);
  const std::uint32_t id = rows_of(ring_->newest(), list).id(place);
  const std::size_t first_byte = bits_.align();
  if (baseline != no_baseline) {
    const wire::FlatWorld& view = (*ring_)[baseline];
    const std::optional<std::size_t> before = rows_of(view, list).place_of(id, place);
    ensure(before.has_value(), "a record is in the view that a client acknowledged it in");
    wire::write_changes(bits_, layout, rows_of(view, list)[before.value_or(0)], ring_->newest().tick - view.tick, row);
  } else {
    if (list == List::units) bits_.text(std::string_view(names_->at(UnitId{id})).substr(0, wire::max_shown_name_bytes));
    wire::write_changes(bits_, layout, layout.blank, 0, row);
  }
  return Bits::since(first_byte, bits_);
}

}  // namespace riposte::match
