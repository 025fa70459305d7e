#pragma once

#include <limits>

#include "wire/bits.hpp"
#include "wire/visible.hpp"

// What delta.cpp, which handles the lists, shares with the files that handle one record of each.

namespace riposte::wire::codes {

// The orders of the codes, each suited to its field's usual change over a round trip.
inline constexpr int count_order = 0;
inline constexpr int position_order = 7;
inline constexpr int yaw_order = 4;
inline constexpr int aim_order = 6;
inline constexpr int hp_order = 6;
inline constexpr int index_order = 3;
inline constexpr int ticks_order = 2;
inline constexpr int time_order = 14;

inline constexpr std::int64_t furthest = std::int64_t{4096} * steps_per_metre;

template <class Value>
Value bounded(BitReader& in, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return static_cast<Value>(value);
  in.fail();
  return {};
}

template <class Value>
Value read_number(BitReader& in, int order, std::int64_t most = std::numeric_limits<Value>::max()) {
  return bounded<Value>(in, static_cast<std::int64_t>(in.number(order)), 0, most);
}

inline void read_change(BitReader& in, std::int32_t& value, int order, std::int64_t least, std::int64_t most) {
  value = bounded<std::int32_t>(in, value + in.signed_number(order), least, most);
}

void write_changes(BitWriter& out, const VisibleUnit& from, const VisibleUnit& to);
void write_changes(BitWriter& out, const VisibleThing& from, const VisibleThing& to);

void read_changes(BitReader& in, VisibleUnit& unit);
void read_changes(BitReader& in, VisibleThing& thing);

}  // namespace riposte::wire::codes
