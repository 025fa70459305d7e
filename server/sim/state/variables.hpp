#pragma once

#include "sim/state/world.hpp"

// The values of variables. A list holds only those that are not at their start.
namespace riposte::sim {

inline Decimal value_in(const std::vector<VariableValue>& values, const Definitions& definitions,
                        VariableIndex variable, std::uint16_t team = 0) {
  const auto found = std::ranges::lower_bound(values, std::pair{variable, team}, {}, &VariableValue::key);
  const bool is_held = found != values.end() && found->key() == std::pair{variable, team};
  return is_held ? found->value : definitions.variables[variable].start;
}

/// The value is cut to the variable's range. Returns whether that changed it.
inline bool store_in(std::vector<VariableValue>& values, const Definitions& definitions, VariableValue wanted) {
  const VariableDef& variable = definitions.variables[wanted.variable];
  wanted.value = std::min(std::max(wanted.value, variable.least), variable.most);
  if (wanted.value == value_in(values, definitions, wanted.variable, wanted.team)) return false;
  auto place = std::ranges::lower_bound(values, wanted.key(), {}, &VariableValue::key);
  if (place != values.end() && place->key() == wanted.key()) place = values.erase(place);
  if (wanted.value != variable.start) values.insert(place, wanted);
  return true;
}

/// Puts back at their start the variables that reset as often as `when`, or more often.
inline void reset_variables(std::vector<VariableValue>& values, const Definitions& definitions, Reset when) {
  std::erase_if(values, [&](const VariableValue& held) { return definitions.variables[held.variable].resets >= when; });
}

/// Whether a match has a variable, a timer or a loadout that names `mode`.
inline bool is_in_match(ModeIndex mode, const World& world) { return mode == ModeIndex::none || mode == world.mode; }

}  // namespace riposte::sim
