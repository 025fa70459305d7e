#pragma once

#include <functional>

#include "replay/content.hpp"
#include "replay/reader.hpp"
#include "replay/recorder.hpp"

namespace riposte::replay {

/// All that a served match needs to go on from one tick.
struct Checkpoint {
  std::shared_ptr<const Content> content;
  Labels labels;
  Hosting hosting;
  sim::World world;
  wire::Names names;
  Players players;
  bool is_in_lobby = false;         ///< It still waits for its players to begin.
  std::vector<std::uint16_t> away;  ///< The seats that it was playing on without.
  Ticks pause = 0;                  ///< For how long it is to stand still. -1: until it is told to go on.
  std::vector<std::string> act_ids;
  std::string ended_as;  ///< The cause, if its server ended it and then stopped before the result was stored.
};

/// The start of a recording that takes up a match at `checkpoint`: a header, a gap for `cause`, and a keyframe.
std::vector<Block> blocks_of(const Checkpoint& checkpoint, const std::string& cause,
                             LevelPlace place = LevelPlace::within);

/// Its world must be restored already.
Checkpoint checkpoint_at(const Header& header, std::shared_ptr<const Content> content, Keyframe keyframe,
                         sim::World world);

/// A match as its recording leaves it.
struct Recovered {
  Checkpoint checkpoint;
  std::uint64_t good_bytes = 0;  ///< Of the file, up to that tick. The recording goes on from there.
  Index keyframes;               ///< In those.
  std::string caveat;            ///< Empty, or a clause that says why it is as it was at its last keyframe.
};

/// With the level of its arena.
Result<pack::Pack> pack_of(const Header& header);

/// Makes a header's pack ready. A server shares the result among its matches.
using ContentSource = std::function<Result<std::shared_ptr<const Content>>(const Header&)>;

Result<std::shared_ptr<const Content>> content_of(const Header& header);

/// Reads an unfinished recording of a served match to its last good block, and simulates from its last keyframe to
/// there. If these rules cannot repeat those ticks, the match is as it was at the keyframe. It asks
/// `is_called_off` before each tick, and then gives an error.
Result<Recovered> recover(
    Reader& reader, const ContentSource& source = content_of,
    const std::function<bool()>& is_called_off = [] { return false; });

}  // namespace riposte::replay
