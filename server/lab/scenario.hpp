#pragma once

#include <filesystem>
#include <map>

#include "replay/content.hpp"
#include "sim/world.hpp"

namespace riposte::lab {

/// A scripted match, ready to play. docs/scenarios.md gives its file.
struct Scenario {
  std::shared_ptr<const replay::Content> content;
  sim::World world;  ///< Before tick 0.
  Tick last_tick{};
  std::map<Tick, sim::Commands> commands;  ///< Those of tick 0 spawn the units.
};

/// An error has a line for each problem, with `file` and the JSON key.
Result<Scenario> parse_scenario(std::string_view text, const std::string& file, pack::Pack pack);
Result<Scenario> read_scenario(const std::filesystem::path& file, pack::Pack pack);

}  // namespace riposte::lab
