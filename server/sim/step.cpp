#include "sim/step.hpp"

#include "sim/phases.hpp"

namespace riposte::sim {

Stepper::Stepper() : scratch_(std::make_unique<Scratch>()) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

std::span<const Event> Stepper::start(World& world, const Definitions& definitions, const Commands& commands) {
  scratch_->events.clear();
  admit({world, definitions, *scratch_}, commands);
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
  return scratch_->events;
}

}  // namespace riposte::sim
