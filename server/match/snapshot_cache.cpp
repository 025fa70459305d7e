#include "match/snapshot_cache.hpp"

#include "wire/limits.hpp"

namespace riposte::match {

void SnapshotCache::start(ViewRing& ring, const wire::VisibleWorld& view, const wire::Names& names) {
  wire::flatten(view, flat_);
  ring.add(flat_);
  ring_ = &ring;
  world_ = &view;
  names_ = &names;
  bits_.clear();
  for (const List list : {List::units, List::things})
    known_.at(number(list)).assign((ring.size() + 1) * rows_of(ring.newest(), list).size(), {});
}

Bits SnapshotCache::changes(List list, std::size_t place, std::optional<std::size_t> baseline) {
  const wire::Rows& rows = rows_of(ring_->newest(), list);
  Bits& known = known_.at(number(list))[baseline.value_or(ring_->size()) * rows.size() + place];
  if (known.count == 0) known = write(list, rows.id(place), rows[place], baseline);
  return known;
}

Bits SnapshotCache::without_lock(std::size_t place) {
  wire::VisibleUnit unit = world_->units[place];
  unit.lock = UnitId::none;
  row_.clear();
  wire::flatten(unit, row_);
  return write(List::units, number(unit.id), row_, std::nullopt);
}

Bits SnapshotCache::write(List list, std::uint32_t id, wire::Row row, std::optional<std::size_t> baseline) {
  const wire::Layout& layout = layout_of(list);
  const std::size_t first_byte = bits_.align();
  if (baseline) {
    const wire::FlatWorld& view = (*ring_)[*baseline];
    const std::optional<std::size_t> place = rows_of(view, list).place_of(id);
    ensure(place.has_value(), "a record is in the view that a client acknowledged it in");
    wire::write_changes(bits_, layout, rows_of(view, list)[place.value_or(0)], ring_->newest().tick - view.tick, row);
  } else {
    if (list == List::units) bits_.text(std::string_view(names_->at(UnitId{id})).substr(0, wire::max_shown_name_bytes));
    wire::write_changes(bits_, layout, layout.blank, 0, row);
  }
  return Bits::since(first_byte, bits_);
}

}  // namespace riposte::match
