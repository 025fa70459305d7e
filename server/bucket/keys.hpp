#pragma once

#include <string>

// What a store holds under its prefix. docs/reference/store.md describes each.

namespace riposte::bucket {

inline constexpr std::string_view servers_folder = "servers/";
inline constexpr std::string_view live_folder = "live/";

inline std::string live_key(const std::string& match) { return std::string(live_folder) + match; }
inline std::string journal_folder(const std::string& match) { return "journals/" + match + '/'; }
inline std::string result_key(const std::string& match) { return "results/" + match + ".json"; }
inline std::string replay_key(const std::string& match) { return "replays/" + match + ".rpl"; }
inline std::string level_key(const std::string& name) { return "levels/" + name + ".level"; }

/// The names count down, so that a list of one object finds a journal's last entry.
inline constexpr std::size_t first_entry_name = 99'999'999;
inline std::string entry_key(const std::string& match, std::size_t place) {
  return journal_folder(match) + std::to_string(first_entry_name - place);
}

}  // namespace riposte::bucket
