#pragma once

#include "core/bytes.hpp"

// Each thread keeps the memory of the blocks and messages that it has finished with, so that a steady tick allocates
// none, and writes to memory that is still in the cache.

namespace riposte::replay {

Bytes pooled_copy(ByteView bytes);
void recycle(Bytes&& buffer);

}  // namespace riposte::replay
