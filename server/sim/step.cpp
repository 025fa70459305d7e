#include "sim/step.hpp"

#include <utility>

#include "sim/effects.hpp"
#include "sim/items.hpp"
#include "sim/summons.hpp"
#include "sim/trails.hpp"

namespace riposte::sim {
namespace {

void report_losses(const Turn& turn) {
  for (std::uint32_t pool = 0; pool < turn.scratch.lost.size(); ++pool) {
    const std::int64_t lost = turn.scratch.lost.at(pool);
    if (lost > 0) turn.emit({.kind = EventKind::overflow, .subject = pool, .amount = lost});
  }
}

/// A tick that ended in a throw may have left something behind.
void clear(Scratch& scratch) {
  scratch.events.clear();
  scratch.casts.clear();
  scratch.deaths.clear();
  scratch.errands.clear();
  scratch.posted.clear();
  scratch.summonses.clear();
  scratch.splashes.clear();
  scratch.lost = {};
}

}  // namespace

const Grid& Turn::grid() const {
  if (!std::exchange(scratch.grid_is_fresh, true)) {
    scratch.grid.rebuild(world.units);
    scratch.widest = zero;
    scratch.longest_trail.reset();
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
  clear(*scratch_);
  const Turn turn{world, definitions, *scratch_};
  lay_pickups(turn);
  admit(turn, commands);
  leave_trails(turn);
  report_losses(turn);
  referee(turn);
  return scratch_->events;
}

std::span<const Event> Stepper::step(World& world, const Definitions& definitions, const Commands& commands) {
  clear(*scratch_);
  world.tick = world.tick + 1;
  const Turn turn{world, definitions, *scratch_};

  admit(turn, commands);
  decide(turn, commands);
  advance(turn);
  move(turn);
  sweep(turn);
  resolve(turn);
  finish(turn);
  apply_effects(turn, false);
  leave_trails(turn);
  admit_summoned(turn);
  report_losses(turn);
  count_deeds(turn);
  referee(turn);
  return scratch_->events;
}

}  // namespace riposte::sim
