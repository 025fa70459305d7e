#pragma once

#include "lab/scenario/play.hpp"
#include "report/json_reader.hpp"

// A scenario's `expect`, which docs/reference/scenarios.md describes.

namespace riposte::lab {

/// Gives it as JSON. Every key, name and id in it must be one that could come up, since an expectation that nothing
/// happens would otherwise pass on a slip of the pen. `names` are those of the scenario's units.
std::string read_expectation(const report::JsonValue& value, const Scenario& scenario,
                             const std::vector<std::string_view>& names);

struct Checked {
  Played played;
  std::vector<std::string> unmet;  ///< A line for each expectation that is not met.
};

/// Only writing the recording can fail.
Result<Checked> play_and_check(const Scenario& scenario, PlayOptions options);
std::vector<std::string> unmet_expectations(const Scenario& scenario);

}  // namespace riposte::lab
