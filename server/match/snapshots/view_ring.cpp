#include "match/snapshots/view_ring.hpp"

#include <bit>

#include "core/prefetch.hpp"
#include "wire/limits.hpp"

namespace riposte::match {

void ViewRing::prefetch() const {
  if (size_ == 0) return;
  newest().prefetch();
  if (size_ > 1) views_[size_ - 2].prefetch();
  for (const std::vector<Tick>& ticks : changed_at_) riposte::prefetch(ticks.data());
}

void ViewRing::add(const wire::FlatWorld& view) {
  if (size_ > 0 && newest().tick == view.tick) return;
  static const wire::FlatWorld nothing;
  const wire::FlatWorld& last = size_ == 0 ? nothing : newest();
  for (const List list : {List::units, List::things}) {
    const wire::Rows& before = rows_of(last, list);
    const wire::Rows& rows = rows_of(view, list);
    thread_local std::vector<Tick> changed;
    changed.clear();
    changed.resize(rows.size(), view.tick);
    if (size_ == 0 || !rows.has_same_ids(before)) ids_changed_at_.at(number(list)) = view.tick;
    std::size_t old = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      while (old < before.size() && before.id(old) < rows.id(place)) ++old;
      if (old < before.size() && before.id(old) == rows.id(place) &&
          wire::changed_groups(layout_of(list), before[old], view.tick - last.tick, rows[place]) == 0)
        changed[place] = changed_at(list, old);
    }
    changed_at_.at(number(list)).reserve(std::bit_ceil(changed.size()));
    changed_at_.at(number(list)) = changed;
  }
  if (size_ == wire::max_baselines) drop_oldest(1);
  views_.resize(std::max(views_.size(), size_ + 1));
  views_[size_++].copy(view);
}

void ViewRing::forget_before(Tick tick) {
  std::size_t count = 0;
  while (count + 1 < size_ && views_[count].tick < tick) ++count;
  drop_oldest(count);
  // The memory that one client's stall took is given back in the end, but not while the ring's size only wavers.
  constexpr std::size_t calls_between_trims = 256;
  constexpr std::size_t most_spare = 2;
  most_used_ = std::max(most_used_, size_);
  if (++calls_ % calls_between_trims == 0)
    views_.resize(std::min(views_.size(), std::exchange(most_used_, 0) + most_spare));
}

std::optional<std::size_t> ViewRing::place_of(Tick tick) const {
  for (std::size_t place = size_; place > 0 && views_[place - 1].tick >= tick; --place) {
    if (views_[place - 1].tick == tick) return place - 1;
  }
  return std::nullopt;
}

void ViewRing::drop_oldest(std::size_t count) {
  const auto first = views_.begin();
  std::rotate(first, first + static_cast<std::ptrdiff_t>(count), first + static_cast<std::ptrdiff_t>(size_));
  size_ -= count;
}

}  // namespace riposte::match
