#pragma once

#include <memory>
#include <mutex>

#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"
#include "wire/description.hpp"

namespace riposte::replay {

/// A message, in parts if it is long, which is held once for all the clients that it is on its way to.
using SharedParts = std::shared_ptr<const std::vector<Bytes>>;

/// What a client is sent once for a match.
struct ContentMessages {
  std::uint64_t hash = 0;
  SharedParts content;
  SharedParts tables;  ///< For a client that predicts.
};

/// With no other arena than the match's, and with the file of its level.
wire::Description description_for(wire::Description description, std::string_view arena, ByteView level);

/// With no `tables`, no client can predict.
ContentMessages content_messages(wire::Description description, Bytes tables = {});

/// A pack made ready for one tick rate. Matches share it, and each keeps the one that it began with.
class Content {
 public:
  Content(pack::Pack source, int tick_rate);

  /// For a match in that arena, with its level and a navigation mesh.
  wire::Description description_for(sim::ArenaIndex index) const;

  /// They are slow to make for a large pack, so that is done once, along with the arena's navigation meshes. Any
  /// thread may ask.
  const ContentMessages& messages_for(sim::ArenaIndex arena) const;

  pack::Pack pack;
  sim::Definitions definitions;
  wire::Description description;

 private:
  struct Messages {
    std::once_flag once;
    ContentMessages made;
  };

  mutable std::vector<Messages> messages_;  ///< By arena.
};

/// `tick_rate` must be within the simulation's limits.
std::shared_ptr<const Content> make_content(pack::Pack pack, int tick_rate);

}  // namespace riposte::replay
