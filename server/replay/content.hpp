#pragma once

#include <memory>

#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"
#include "wire/description.hpp"

namespace riposte::replay {

/// A pack made ready for one tick rate. Matches share it, and each keeps the one that it began with.
struct Content {
  pack::Pack pack;
  sim::Definitions definitions;
  wire::Description description;
  Bytes encoded_description;
};

/// `tick_rate` must be within the simulation's limits.
std::shared_ptr<const Content> make_content(pack::Pack pack, int tick_rate);

}  // namespace riposte::replay
