#pragma once

#include <fmt/core.h>

#include "support/sim/casting.hpp"

namespace riposte::test {

/// A fight in a mode that has no rules yet and no countdown, with `b` within reach of `a`. A slash that is pressed on
/// tick 1 lands on tick 17.
class Ruled : public Casting {
 public:
  Ruled() {
    tables.add("modes", "id=test, kind=custom, countdown=0");
    more += R"(, "mode": "test")";
    b.position = {0, 0, 1.5};
  }

  void mode_has(const std::string& cells) { tables.set("modes", "id=test", cells); }

  /// Adds a rule, with its acts in order.
  void rule(const std::string& cells, const Lines& acts) {
    const std::string id = fmt::format("r{:03}", ++rules_);
    tables.add("rules", fmt::format("mode=test, id={}, {}", id, cells));
    for (std::size_t step = 0; step < acts.size(); ++step)
      tables.add("rule_acts", fmt::format("mode=test, rule={}, step={}, {}", id, step, acts[step]));
  }

 private:
  int rules_ = 0;
};

}  // namespace riposte::test
