#pragma once

#include "replay/playback/replay_cursor.hpp"

namespace riposte::replay {

/// What `replay view` shows.
struct LoadedReplay {
  std::unique_ptr<ReplayCursor> recorded;
  std::unique_ptr<ReplayCursor> changed;  ///< Null unless other tables were given.
  wire::Timeline timeline;
  std::vector<wire::Mark> changed_marks;  ///< What that one's timeline has in place of the recorded marks.
};

/// It plays the recording through once, and leaves the cursors at its start. `other` may be null.
Result<LoadedReplay> load_replay(const std::filesystem::path& file, const pack::Pack* other);

}  // namespace riposte::replay
