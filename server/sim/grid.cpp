#include "sim/grid.hpp"

#include <numeric>

namespace riposte::sim {

void Grid::rebuild(std::span<const Unit> units) {
  side_ = 1;
  while (side_ * side_ < units.size()) side_ *= 2;
  starts_.assign(side_ * side_ + 1, 0);
  unsorted_.clear();
  unsorted_.reserve(units.size());
  entries_.reserve(units.size());
  for (std::uint32_t place = 0; place < units.size(); ++place) {
    const Unit& unit = units[place];
    if (!unit.alive()) continue;
    unsorted_.push_back({static_cast<std::int32_t>(coarse(unit.position.x)),
                         static_cast<std::int32_t>(coarse(unit.position.z)), place});
    ++starts_[cell_of(unsorted_.back())];
  }
  // A counting sort: each count becomes its cell's end, and walks down to its start as the cell fills.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(unsorted_.size());
  for (const Entry& entry : unsorted_) entries_[--starts_[cell_of(entry)]] = entry;
}

}  // namespace riposte::sim
