#include "sim/state/prefetch.hpp"

#include "sim/state/fields.hpp"

namespace riposte::sim {

void prefetch_lists(const Unit& unit) {
  visit_lists(unit, [](const Field&, const auto& parts) {
    if (!parts.empty()) prefetch(parts.data(), parts.size() * sizeof(parts.front()));
  });
  prefetch_buttons(unit);
  unit.ai.rule_waits.prefetch();
}

void prefetch_if_small(const World& world) {
  constexpr std::size_t most_units = 64;
  if (world.units.size() > most_units) return;
  visit_lists(world, [&](const Field&, const auto& records) {
    prefetch(records.data(), std::min(records.size(), most_units) * sizeof(records.front()));
  });
  for (const Unit& unit : world.units) {
    prefetch_lists(unit);
    prefetch(unit.derived.skills.data());
  }
}

}  // namespace riposte::sim
