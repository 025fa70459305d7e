#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "wire/visible.hpp"

// The bit-packed unit deltas that docs/protocol.md specifies.

namespace riposte::wire {

Bytes encode_delta(const VisibleWorld& baseline, const VisibleWorld& world);

/// The world at `tick`, which must not be before the baseline's. Any bytes are safe.
Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta);

}  // namespace riposte::wire
