#pragma once

#include "replay/playback/replay_cursor.hpp"

namespace riposte::replay {

/// What `replay view` shows.
struct Programme {
  std::unique_ptr<Reel> recorded;
  std::unique_ptr<Reel> changed;  ///< Null unless other tables were given.
  wire::Timeline timeline;
  std::vector<std::string> caveats;  ///< Each continues a sentence about the file.
};

/// It plays the recording through once, and leaves the reels at its start. `other` may be null.
Result<Programme> prepare(const std::filesystem::path& file, const pack::Pack* other);

}  // namespace riposte::replay
