#pragma once

#include "lab/scenario/scenario.hpp"
#include "replay/reader.hpp"

// A branch is a scenario that takes up a recorded match. Its `start` holds that match's pack, its world, and the units
// that join and leave later, as a recording's blocks in Base64.

namespace riposte::lab {

/// The scenario's text, with the recorded inputs after `tick`, up to `until`. `reader` must not have given a tick yet.
Result<std::string> write_branch(replay::Reader& reader, Tick tick, Tick until);

/// A scenario with no inputs yet. With no `pack`, it is on its own. Any text is safe.
Result<Scenario> read_start(const std::string& text, const pack::Pack* pack);

}  // namespace riposte::lab
