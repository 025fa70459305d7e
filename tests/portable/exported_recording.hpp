#pragma once

#include "core/event.hpp"
#include "core/packing.hpp"
#include "sim/commands.hpp"

namespace riposte::test {

struct ExportedTick {
  sim::Commands commands;
  std::uint64_t hash = 0;
  Bytes events;  ///< As `put_value` writes them.
};

/// A recording in a form that takes only core and sim to read.
struct ExportedRecording {
  Bytes tables;
  Bytes empty_world;
  std::vector<ExportedTick> ticks;  ///< From tick 0.
};

}  // namespace riposte::test
