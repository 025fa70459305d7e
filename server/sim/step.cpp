#include "sim/step.hpp"

#include <utility>

#include "sim/phases.hpp"

namespace riposte::sim {

const Grid& Turn::grid() const {
  if (!std::exchange(scratch.grid_is_fresh, true)) {
    scratch.grid.rebuild(world.units);
    scratch.widest = zero;
    for (const Unit& unit : world.units) {
      scratch.widest = std::max(scratch.widest, type_of(unit).radius + footing_of(unit).path.ground_covered());
    }
  }
  return scratch.grid;
}

Stepper::Stepper() : scratch_(std::make_unique<Scratch>()) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

std::span<const Event> Stepper::start(World& world, const Definitions& definitions, const Commands& commands) {
  scratch_->events.clear();
  const Turn turn{world, definitions, *scratch_};
  admit(turn, commands);
  referee(turn);
  return scratch_->events;
}

std::span<const Event> Stepper::step(World& world, const Definitions& definitions, const Commands& commands) {
  scratch_->events.clear();
  world.tick = world.tick + 1;
  const Turn turn{world, definitions, *scratch_};

  admit(turn, commands);
  decide(turn, commands);
  advance(turn);
  move(turn);
  sweep(turn);
  resolve(turn);
  finish(turn);
  referee(turn);
  return scratch_->events;
}

}  // namespace riposte::sim
