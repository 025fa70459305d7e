#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "wire/visible.hpp"

// The bit-packed unit deltas that docs/reference/protocol.md specifies.

namespace riposte::wire {

Bytes encode_delta(const VisibleWorld& baseline, const VisibleWorld& world);

/// What a client has for a record `elapsed` ticks on, if it is told nothing.
VisibleUnit predicted(VisibleUnit unit, std::int64_t elapsed);
inline VisibleThing predicted(const VisibleThing& thing, std::int64_t /*elapsed*/) { return thing; }

/// What a delta spends on `record`, beyond the one bit for each of its baseline's. `expected` is its prediction from
/// that baseline, or null if it is new there. For a new one, this may be a few bits over.
std::size_t bits_for(const VisibleUnit* expected, const VisibleUnit& record);
std::size_t bits_for(const VisibleThing* expected, const VisibleThing& record);

/// The world at `tick`, which must not be before the baseline's. Any bytes are safe.
Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta);

}  // namespace riposte::wire
