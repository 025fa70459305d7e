#include "sim/step.hpp"

#include "sim/abilities/summons.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/effects/effects.hpp"
#include "sim/items/inventory.hpp"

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

void Turn::rebuild_grid() const {
  scratch.grid.begin(world.units.size());
  Fixed widest;
  std::uint32_t place = 0;
  for (const Unit& unit : world.units) {
    if (unit.alive()) scratch.grid.add(place, unit.position);
    widest = std::max(widest, type_of(unit).radius + scratch.footings[place++].path.ground_covered());
  }
  scratch.grid.sort();
  scratch.widest = widest;
  scratch.longest_trail.reset();
  scratch.grid_is_fresh = true;
}

void Turn::prefetch_near(const Vec3& centre, Fixed reach) const {
  grid().for_each_near(centre, reach, [&](std::size_t place) { prefetch(&world.units[place], 128); });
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
