#include "sim/step.hpp"

#include "sim/abilities/summons.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/effects/effects.hpp"
#include "sim/items/inventory.hpp"

namespace riposte::sim {
namespace {

void report_losses(const TickContext& ctx) {
  for (std::uint32_t pool = 0; pool < ctx.scratch.lost.size(); ++pool) {
    const std::int64_t lost = ctx.scratch.lost.at(pool);
    if (lost > 0) ctx.emit({.kind = EventKind::overflow, .subject = pool, .amount = lost});
  }
}

/// A tick that ended in a throw may have left something behind.
void clear(Scratch& scratch) {
  scratch.events.clear();
  scratch.casts.clear();
  scratch.deaths.clear();
  scratch.item_actions.clear();
  scratch.posted.clear();
  scratch.summons.clear();
  scratch.splashes.clear();
  scratch.lost = {};
}

}  // namespace

void TickContext::rebuild_grid() const {
  scratch.grid.begin(world.units.size());
  Fixed widest;
  std::uint32_t place = 0;
  for (const Unit& unit : world.units) {
    if (unit.alive()) scratch.grid.add(place, unit.position);
    widest = std::max(widest, type_of(unit).radius + scratch.units[place++].path.ground_covered());
  }
  scratch.grid.sort();
  scratch.widest = widest;
  scratch.pose_history_reach.reset();
  scratch.grid_is_fresh = true;
}

void TickContext::prefetch_near(const Vec3& centre, Fixed reach) const {
  grid().for_each_near(centre, reach, [&](std::size_t place) { prefetch(&world.units[place], 128); });
}

Stepper::Stepper() : scratch_(std::make_unique<Scratch>()) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

std::span<const Event> Stepper::start(World& world, const Definitions& definitions, const Commands& commands) {
  clear(*scratch_);
  const TickContext ctx{world, definitions, *scratch_};
  lay_pickups(ctx);
  spawn_units(ctx, commands);
  record_poses(ctx);
  report_losses(ctx);
  update_mode(ctx);
  return scratch_->events;
}

std::span<const Event> Stepper::step(World& world, const Definitions& definitions, const Commands& commands) {
  clear(*scratch_);
  world.tick = world.tick + 1;
  const TickContext ctx{world, definitions, *scratch_};

  spawn_units(ctx, commands);
  decide(ctx, commands);
  advance(ctx);
  move(ctx);
  sweep(ctx);
  resolve(ctx);
  finish(ctx);
  apply_effects(ctx, false);
  record_poses(ctx);
  spawn_summons(ctx);
  report_losses(ctx);
  count_stats(ctx);
  update_mode(ctx);
  return scratch_->events;
}

}  // namespace riposte::sim
