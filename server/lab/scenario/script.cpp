#include "lab/scenario/script.hpp"

namespace riposte::lab {
namespace {

void apply(const ScriptStep& step, sim::Input& input) {
  // A button that is both held and released on one tick goes the other way and back: it ends as it began.
  const sim::Buttons both = step.holds & step.releases;
  const sim::Buttons ends_down = (step.holds & ~both) | (input.held & both);
  const sim::Buttons untouched = ~(step.taps | step.holds | step.releases);
  input.pressed = step.taps | both | (ends_down & ~input.held);
  input.held = ends_down | (input.held & untouched);
  input.rewind = step.rewind.value_or(input.rewind);
  const UnitId target = step.target.value_or(input.cursor.unit);
  input.cursor = step.point.value_or(input.cursor);
  input.cursor.unit = target;
  if (step.move) {
    input.move_x = static_cast<std::int32_t>(step.move->first.raw);
    input.move_z = static_cast<std::int32_t>(step.move->second.raw);
  }
  if (step.aim) {
    input.aim_yaw = step.aim->first;
    input.aim_pitch = step.aim->second;
  }
}

}  // namespace

void Script::add_to(std::map<Tick, sim::Commands>& commands, const sim::World& world) const {
  std::map<UnitId, sim::Input> controls;
  for (const sim::Unit& unit : world.units) controls[unit.id] = unit.input;
  for (const auto& [when, step] : steps_) {
    const auto [tick, unit] = when;
    apply(step, controls[unit]);
    commands[tick].inputs.push_back({unit, controls[unit]});
  }
}

}  // namespace riposte::lab
