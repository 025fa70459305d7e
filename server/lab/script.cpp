#include "lab/script.hpp"

namespace riposte::lab {
namespace {

void apply(const Acts& acts, sim::Input& input) {
  // A button that is both held and released on one tick goes the other way and back: it ends as it began.
  const sim::Buttons both = acts.holds & acts.releases;
  const sim::Buttons ends_down = (acts.holds & ~both) | (input.held & both);
  const sim::Buttons untouched = ~(acts.taps | acts.holds | acts.releases);
  input.pressed = acts.taps | both | (ends_down & ~input.held);
  input.held = ends_down | (input.held & untouched);
  input.rewind = acts.rewind.value_or(input.rewind);
  if (acts.move) {
    input.move_x = static_cast<std::int32_t>(acts.move->first.raw);
    input.move_z = static_cast<std::int32_t>(acts.move->second.raw);
  }
  if (acts.aim) {
    input.aim_yaw = acts.aim->first;
    input.aim_pitch = acts.aim->second;
  }
}

}  // namespace

void Script::add_to(std::map<Tick, sim::Commands>& commands, const sim::World& world) const {
  std::map<UnitId, sim::Input> controls;
  for (const sim::Unit& unit : world.units) controls[unit.id] = unit.input;
  for (const auto& [when, acts] : acts_) {
    const auto [tick, unit] = when;
    apply(acts, controls[unit]);
    commands[tick].inputs.push_back({unit, controls[unit]});
  }
}

}  // namespace riposte::lab
