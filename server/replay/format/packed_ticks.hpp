#pragma once

#include "replay/format/records.hpp"

// The bulk of a block of ticks, as packed rows. An `unpack` adds to `ticks`, or gives false if its bytes are damaged.

namespace riposte::replay {

Bytes pack_inputs(std::span<const TickRecord> ticks);
bool unpack_inputs(ByteView bytes, std::span<TickRecord> ticks);

/// A row for each input, or none if no input has a cursor. They are unpacked after the inputs.
Bytes pack_cursors(std::span<const TickRecord> ticks);
bool unpack_cursors(ByteView bytes, std::span<TickRecord> ticks);

Bytes pack_events(std::span<const TickRecord> ticks);
bool unpack_events(ByteView bytes, std::span<TickRecord> ticks);

Bytes pack_views(std::span<const TickRecord> ticks);
bool unpack_views(ByteView bytes, std::span<TickRecord> ticks);

}  // namespace riposte::replay
