#include "sim/collision/grid.hpp"

#include <numeric>
#include <span>

namespace riposte::sim {
namespace {

/// So few units are quicker to look through than to file.
constexpr std::size_t handful = 8;

}  // namespace

void Grid::begin(std::size_t units) {
  side_ = 1;
  while (units > handful && std::size_t{side_} * side_ < units) side_ *= 2;
  count_ = 0;
  slack_ = zero;
  starts_.assign(side_ * side_ + 1, 0);
  unsorted_.resize(units);
  entries_.resize(units);
  xs_.resize(units + batch);
  zs_.resize(units + batch);
}

void Grid::sort() {
  // A counting sort: each count becomes its cell's end, and walks down to its start as the cell fills.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Entry& entry : std::span(unsorted_).first(count_)) {
    const std::uint32_t at = --starts_[entry.cell];
    entries_[at] = entry;
    xs_[at] = static_cast<std::uint16_t>(entry.x);
    zs_[at] = static_cast<std::uint16_t>(entry.z);
  }
}

/// False may also mean that it cannot tell. A search's usual cost is in the branches that it mispredicts. This one
/// always takes two rows, and a batch from each, which compiles to vector instructions with no branch.
inline bool Grid::is_alone(std::uint32_t at, std::int32_t range) const {
  const std::int32_t x = entries_[at].x - range;
  const std::int32_t z = entries_[at].z - range;
  const auto width = static_cast<std::uint16_t>(2 * range);
  const std::uint32_t first = wrap(x);
  const std::uint32_t last = wrap(x + width);
  const std::uint32_t near_row = wrap(z) * side_;
  const std::uint32_t far_row = wrap(z + width) * side_;
  const std::uint32_t near = starts_[near_row + first];
  const std::uint32_t far = starts_[far_row + first];
  if (last < first || starts_[near_row + last + 1] - near > batch || starts_[far_row + last + 1] - far > batch)
    return false;
  // A batch may run on past the cells that are wanted. Whatever it finds there can only raise a false alarm.
  const auto is_another = [&](std::size_t run, std::uint16_t i) {
    const auto dx = static_cast<std::uint16_t>(xs_[run + i] - x);
    const auto dz = static_cast<std::uint16_t>(zs_[run + i] - z);
    return static_cast<std::uint16_t>(int{dx <= width} & int{dz <= width} &
                                      int{i != static_cast<std::uint16_t>(at - run)});
  };
  std::uint16_t found = 0;
#pragma GCC unroll 1
  for (std::uint16_t i = 0; i < batch; ++i) {
    found |= is_another(near, i);
    found |= is_another(far, i);
  }
  return found == 0;
}

void Grid::find_crowded(Fixed reach, std::vector<std::uint32_t>& places) const {
  const std::int64_t range = wide(reach + slack_ * 2) + 2;
  // Any wider, and a search could need a third row.
  const bool can_tell = 2 * range <= 1 << cell_bits;
  places.resize(count_);
  std::size_t kept = 0;
  for (std::uint32_t at = 0; at < count_; ++at) {
    places[kept] = entries_[at].place;
    kept += can_tell && is_alone(at, static_cast<std::int32_t>(range)) ? 0U : 1U;
  }
  places.resize(kept);
}

}  // namespace riposte::sim
