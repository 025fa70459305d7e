#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "sim/defs/definitions.hpp"

// The compiled tables, as a predictor is sent them: the rules version, a hash of the layout, the tables as
// core/packing.hpp writes them, and a checksum of all that.

namespace riposte::sim {

/// What a player may know of a match in `arena`. That arena is the last of `arenas`, and any other but the open floor
/// is left out. So are AI profiles, patrol routes, waves and the modes' rules, and every `AiIndex` is `none`.
Bytes pack_definitions(const Definitions& definitions, ArenaIndex arena);

/// With nothing left out, and so never for a player.
Bytes pack_definitions_with_secrets(const Definitions& definitions);

/// Any bytes are safe to unpack, and every index in the result is within its list. A `SlotIndex` may be one beyond, as
/// in a compiled pack, for a slot that no state has. Other numbers are not held to their columns' ranges.
Result<Definitions> unpack_definitions(ByteView bytes);

}  // namespace riposte::sim
