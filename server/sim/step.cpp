#include "sim/step.hpp"

#include "sim/ai/ai.hpp"
#include "sim/attachments/attachments.hpp"
#include "sim/effects/effects.hpp"
#include "sim/fsm/refused_buttons.hpp"
#include "sim/items/pickups.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

/// A tick that ended in a throw may have left something behind.
void clear(Scratch& scratch, UnitId predicted_for) {
  scratch.predicted_for = predicted_for;
  scratch.events.clear();
  scratch.casts.clear();
  scratch.carried.clear();
  scratch.attach_claims.clear();
  scratch.detached.clear();
  scratch.landings.clear();
  scratch.deaths.clear();
  scratch.deaths_processed = 0;
  scratch.damage_shares.clear();
  scratch.earlier_passes.clear();
  scratch.item_actions.clear();
  scratch.posted.clear();
  scratch.summons.clear();
  scratch.splashes.clear();
  scratch.lost = {};
  scratch.deaths_counted = scratch.events_counted = scratch.earlier_count = 0;
  scratch.divisions_by_zero.clear();
  scratch.rules.occurred.clear();
  scratch.rules.leavers.clear();
  scratch.rules.has_headcount_changed = false;
  scratch.workings.clear();
  scratch.explanations.clear();
}

TickContext start_tick(World& world, const Definitions& definitions, Scratch& scratch, UnitId predicted_for) {
  clear(scratch, predicted_for);
  world.tick = world.tick + 1;
  if (definitions.attachments.size() > 1) list_attachments(world, scratch.carried);
  return {world, definitions, scratch};
}

/// The phases that are also predicted. `think` gives AI units their inputs.
void run_fight(const TickContext& ctx, const Commands& commands, void (*think)(const TickContext&)) {
  if (ctx.world.may_slow_time(ctx.definitions)) pace_time(ctx);
  spawn_units(ctx, commands);
  decide(ctx, commands, think);
  advance(ctx);
  move(ctx);
  sweep(ctx);
  resolve(ctx);
  finish(ctx);
  apply_effects(ctx, false);
  if (ctx.definitions.has_varying_modifiers) update_modifiers(ctx, ctx.world.units);
  record_poses(ctx);
}

}  // namespace

Stepper::Stepper(bool brute_force) : scratch_(std::make_unique<Scratch>()) { scratch_->brute_force = brute_force; }
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

Buttons Stepper::refused_buttons(World& world, const Definitions& definitions, const Unit& unit) {
  // A condition that divides by zero says so, and the tick's events must stay as they are.
  const std::size_t events = scratch_->events.size();
  const Buttons refused = sim::refused_buttons({world, definitions, *scratch_}, unit);
  scratch_->events.resize(events);
  return refused;
}

void Stepper::explain() { scratch_->explains = true; }
std::span<const Explanation> Stepper::explanations() const { return scratch_->explanations; }

std::span<const Event> Stepper::start(World& world, const Definitions& definitions, const Commands& commands) {
  clear(*scratch_, UnitId::none);
  const TickContext ctx{world, definitions, *scratch_};
  lay_pickups(ctx);
  spawn_units(ctx, commands);
  record_poses(ctx);
  update_mode(ctx, commands.acts);
  report_overflows(ctx);
  return scratch_->events;
}

std::span<const Event> Stepper::step(World& world, const Definitions& definitions, const Commands& commands) {
  const TickContext ctx = start_tick(world, definitions, *scratch_, UnitId::none);
  run_fight(ctx, commands, run_ai);
  spawn_summons(ctx);
  count_stats(ctx);
  update_mode(ctx, commands.acts);
  report_overflows(ctx);
  return scratch_->events;
}

/// It names neither the AI nor the mode's rules, which keeps their code out of the predictor.
std::span<const Event> Stepper::predict(World& world, const Definitions& definitions, const Commands& commands,
                                        UnitId own) {
  ensure(own != UnitId::none, "a prediction is for a unit");
  run_fight(start_tick(world, definitions, *scratch_, own), commands, [](const TickContext&) {});
  return scratch_->events;
}

}  // namespace riposte::sim
