#pragma once

#include <string>
#include <vector>

#include "core/ids.hpp"

namespace riposte::sim {

/// How a number came about, in a line for each step.
using Working = std::vector<std::string>;

/// The working behind one of a tick's events, or what a rule did.
struct Explanation {
  std::size_t event = 0;  ///< Its place among the tick's events. A rule's comes before that event.
  std::string rule;
  Working working;
  std::vector<UnitId> recipients;  ///< Of a rule: whom each line is about, if anyone.
};

}  // namespace riposte::sim
