#pragma once

#include "wire/bits.hpp"

// The state that a predictor starts from, as numbered values. replicate/owner_state.hpp says what they are. Only the
// predictor of the server's own release reads it, so its format is free to change.

namespace riposte::wire {

struct OwnerValue {
  std::uint32_t record = 0;
  std::uint16_t tag = 0;
  std::uint8_t place = 0;
  std::int64_t value = 0;

  std::uint64_t key() const { return std::uint64_t{record} << 24 | std::uint64_t{tag} << 8 | place; }
  friend bool operator==(const OwnerValue&, const OwnerValue&) = default;
};

/// By key. Values that are 0 are left out.
using OwnerState = std::vector<OwnerValue>;

void write_owner_state(BitWriter& out, const OwnerState& from, const OwnerState& to);

/// It uses the memory of `to` again. A fault shows in `in`.
void read_owner_state(BitReader& in, const OwnerState& from, OwnerState& to);

}  // namespace riposte::wire
