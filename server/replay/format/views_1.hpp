#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "wire/visible.hpp"

// The views of recording format 1, which had no table of fields. Nothing writes them any more, so this code is their
// specification.

namespace riposte::wire::format_1 {

/// The world at `tick`, which must not be before the baseline's. Any bytes are safe.
Result<VisibleWorld> decode_delta(const VisibleWorld& baseline, Tick tick, ByteView delta);

}  // namespace riposte::wire::format_1
