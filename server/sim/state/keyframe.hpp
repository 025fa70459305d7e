#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "sim/state/world.hpp"

namespace riposte::sim {

/// The whole world as tagged numbers. docs/reference/replays.md gives the format.
Bytes save(const World& world);

/// Refuses bytes that are not a world which `definitions` can step.
Result<World> restore(ByteView bytes, const Definitions& definitions);

}  // namespace riposte::sim
