#pragma once

#include <vector>

#include "match/sight/sight_lines.hpp"
#include "sim/state/world.hpp"

namespace riposte::match {

/// Works out how far units could get in a short time: by running, by a dash, by a jump, or by a blink that is ready.
class Roaming {
 public:
  explicit Roaming(const sim::Definitions& definitions);

  Roamer of(const sim::Unit& unit, Fixed seconds) const;

 private:
  /// The most that any state of a moveset has.
  struct Extremes {
    Fixed move = one;
    Fixed dash;        ///< Metres.
    Fixed dash_speed;  ///< Metres a second, as is the next.
    Fixed jump;
  };

  const sim::Definitions& definitions_;
  std::vector<Extremes> by_initial_state_;
  std::vector<Fixed> blinks_;  ///< By skill.
};

}  // namespace riposte::match
