#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "core/ids.hpp"

namespace riposte::replay {

enum class Verdict : std::uint8_t {
  same,         ///< Every tick came out as recorded.
  unfinished,   ///< Likewise, but the recording has no ending: its match is still on, or waits to be resumed.
  differs,      ///< A tick did not.
  other_rules,  ///< It was recorded under another rules version, whose hashes cannot be compared.
  damaged,      ///< Every tick up to the damage came out as recorded.
  unreadable,
};

struct Verification {
  Verdict verdict{};
  std::string message;  ///< Continues a sentence that starts with the file's name.
  std::optional<Tick> last_good_tick;
  std::uint64_t hash = 0;  ///< At that tick.
  std::optional<Tick> differing_tick;
  std::size_t gaps = 0;  ///< Stretches that were never recorded. What follows each is simulated from its keyframe.
};

/// Simulates a recording's commands again, and compares each tick's hash, events, view and keyframe.
Verification verify(const std::filesystem::path& path);

}  // namespace riposte::replay
