#pragma once

#include "replay/playback/loaded_replay.hpp"

namespace riposte::lab {

/// Loads a recording beside the same inputs on `other` tables. Its timeline says what `replay verify --content` does,
/// and has a mark on the unit concerned where the two part.
Result<replay::LoadedReplay> load_compared_replay(const std::filesystem::path& file, const pack::Pack& other);

}  // namespace riposte::lab
