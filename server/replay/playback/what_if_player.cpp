#include "replay/playback/what_if_player.hpp"

#include "replay/names.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"

namespace riposte::replay {

Result<sim::World> empty_world(const Header& header, const sim::Definitions& definitions) {
  const auto arena = sim::find_id(definitions.arenas, header.arena);
  const auto mode = sim::find_id(definitions.modes, header.mode);
  if (!arena || !mode) return Error{"its pack lacks its arena or its mode"};
  return sim::World{.seed = header.seed,
                    .friendly_fire = header.friendly_fire,
                    .shared_hit_stop = header.shared_hit_stop,
                    .arena = *arena,
                    .mode = *mode,
                    .keeps_pose_history = header.keeps_pose_history,
                    .sight = header.sight};
}

Result<WhatIfPlayer> WhatIfPlayer::open(const Header& header, const Content& own, const Content& other) {
  const auto empty = empty_world(header, own.definitions);
  if (!empty) return empty.error();
  WorldRemapper remapper(own, other, empty->arena);
  auto world = remapper.world(*empty);
  if (!world) return world.error();
  return WhatIfPlayer(own, other, std::move(remapper), *std::move(world));
}

Result<> WhatIfPlayer::play(const Reader& reader, const TickRecord& record) {
  if (reader.follows_gap() && record.keyframe) {
    auto recorded = sim::restore(record.keyframe->world, own_.definitions);
    auto moved = recorded ? remapper_.world(*std::move(recorded)) : recorded.error();
    if (!moved) return moved.error();
    world_ = *std::move(moved);
    names_ = reader.names();
    renumbering_ = {};
    events_ = {};
    return Done{};
  }
  auto commands = remapper_.commands(record.commands);
  if (!commands) return commands.error();
  renumbering_.apply(*commands, world_);
  if (auto valid = sim::validate_commands(*commands, world_, other_.definitions); !valid) return valid;
  step(*commands, record.tick == Tick{});
  return Done{};
}

void WhatIfPlayer::return_to(const Bookmark& bookmark) {
  world_ = bookmark.world;
  names_ = bookmark.names;
  renumbering_ = bookmark.renumbering;
  events_ = {};
}

void WhatIfPlayer::step(const sim::Commands& commands, bool is_first) {
  events_ = is_first ? stepper_.start(world_, other_.definitions, commands)
                     : stepper_.step(world_, other_.definitions, commands);
  track_names(names_, commands, events_, other_.description);
}

}  // namespace riposte::replay
