#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "pack/pack.hpp"
#include "sim/defs/definitions.hpp"
#include "wire/description.hpp"

namespace riposte::replay {

/// What a client is sent once for a match, in parts if it is long.
struct ContentMessages {
  std::uint64_t hash = 0;
  std::vector<Bytes> content;
  std::vector<Bytes> tables;  ///< For a client that predicts.
};

/// For a match in `arena`. With no `tables`, no client can predict.
ContentMessages content_messages(wire::Description description, std::string_view arena, Bytes tables = {});

/// A pack made ready for one tick rate. Matches share it, and each keeps the one that it began with.
class Content {
 public:
  Content(pack::Pack source, int tick_rate);

  /// They are slow to make for a large pack, so that is done once. Any thread may ask.
  const ContentMessages& messages_for(sim::ArenaIndex arena) const;

  pack::Pack pack;
  sim::Definitions definitions;
  wire::Description description;

 private:
  mutable std::mutex mutex_;
  mutable std::map<sim::ArenaIndex, ContentMessages> messages_;
};

/// `tick_rate` must be within the simulation's limits.
std::shared_ptr<const Content> make_content(pack::Pack pack, int tick_rate);

}  // namespace riposte::replay
