#include "sim/defs/definitions.hpp"

namespace riposte::sim {

std::optional<Buttons> Definitions::find_button(std::string_view name) const {
  const auto found = std::ranges::find(buttons, name);
  if (found == buttons.end()) return std::nullopt;
  return Buttons{1} << (found - buttons.begin());
}

}  // namespace riposte::sim
