#pragma once

#include <string>
#include <vector>

#include "core/ids.hpp"
#include "sim/defs/indices.hpp"

namespace riposte::sim {

/// How a number came about, in a line for each step.
using Working = std::vector<std::string>;

/// The working behind one of a tick's events, or what a rule did.
struct Explanation {
  std::size_t event = 0;  ///< Its place among the tick's events. A rule's comes before that event.
  std::string rule;
  Working working;
  std::vector<UnitId> recipients;  ///< Of a rule: whom each line is about, if anyone.
  SkillIndex skill{};              ///< What the attacker, the killer or an effect's source used.
  std::int64_t blow = 0;           ///< Of a death: the damage that is credited with it, or 0 below the kill height.
};

}  // namespace riposte::sim
