#pragma once

#include <map>
#include <optional>

#include "sim/state/world.hpp"

namespace riposte::lab {

/// All that a scenario has one unit do on one tick.
struct ScriptStep {
  using Pair = std::pair<Decimal, Decimal>;

  sim::Buttons taps = 0;
  sim::Buttons holds = 0;
  sim::Buttons releases = 0;
  std::optional<Pair> move;                    ///< x and z.
  std::optional<std::pair<Angle, Angle>> aim;  ///< Yaw and pitch.
  std::optional<Ticks> rewind;
  std::optional<sim::Cursor> point;  ///< All but its unit.
  std::optional<UnitId> target;
};

/// Turns steps, given in any order, into the inputs that a player's controller would give.
class Script {
 public:
  ScriptStep& at(Tick tick, UnitId unit) { return steps_[{tick, unit}]; }

  /// The units of `world` start from the controls that they have.
  void add_to(std::map<Tick, sim::Commands>& commands, const sim::World& world) const;

 private:
  std::map<std::pair<Tick, UnitId>, ScriptStep> steps_;
};

}  // namespace riposte::lab
