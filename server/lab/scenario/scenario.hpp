#pragma once

#include <filesystem>
#include <map>

#include "replay/content.hpp"
#include "replay/format/records.hpp"

namespace riposte::lab {

/// A scripted match, ready to play. docs/reference/scenarios.md gives its file.
struct Scenario {
  std::shared_ptr<const replay::Content> content;
  sim::World world;  ///< Before tick 0, unless it is a branch.
  Tick last_tick{};
  std::map<Tick, sim::Commands> commands;  ///< Those of tick 0 spawn the units.
  std::vector<std::string> expectations;   ///< Each as JSON, and checked.
  // A branch takes up a match after one of its ticks.
  bool is_branch = false;
  wire::Names names;
  replay::Players players;
};

/// Whether a branch plays on the pack given, or on the one that it was recorded with.
enum class BranchPack : std::uint8_t { given, own };

/// An error has a line for each problem, with `file` and the JSON key.
Result<Scenario> parse_scenario(std::string_view text, const std::string& file, pack::Pack pack, BranchPack which = {});
Result<Scenario> read_scenario(const std::filesystem::path& file, pack::Pack pack, BranchPack which = {});

}  // namespace riposte::lab
