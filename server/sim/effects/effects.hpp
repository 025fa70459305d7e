#pragma once

#include "sim/formulas/evaluate.hpp"
#include "sim/fsm/machine.hpp"

// The one way by which effects reach units. Whatever causes one posts a `PendingEffect`. Pending effects are applied
// together, in rounds: those that one round sets off make up the next.

namespace riposte::sim {

/// A pending effect that comes from a unit itself rather than from a skill, and goes the way that it faces.
inline PendingEffect effect_from(const TickContext& ctx, const Unit& unit, UnitId target, EffectIndex effect = {}) {
  return {.target = target,
          .effect = effect,
          .source = source_of(unit, ctx.definitions),
          .origin = unit.position,
          .aim = {.direction = forward(unit.yaw)}};
}

/// For the formulas of its effect. `pending` must outlive it.
inline Situation situation_of(const World& world, const PendingEffect& pending) {
  Situation situation = situation_of(world, pending.source, pending.target, pending.hit);
  situation.set(Party::other, world, pending.other);
  return situation;
}

// ---- triggers.cpp

/// Rolls the effect's own chance, unless it is a pulse or must wait. Nothing is posted if `pending` names no effect or
/// no target.
void post(const TickContext& ctx, PendingEffect pending);

/// Posts those of `effect_triggers` that are `on` this occasion, each to `self` or to the target of `pending`.
void post_triggers(const TickContext& ctx, std::span<const EffectTrigger> triggers, TriggerEvent on, UnitId self,
                   const PendingEffect& pending);

/// Sets off the triggers of the lasting effects that `bearer` has.
void fire_triggers(const TickContext& ctx, const Unit& bearer, TriggerEvent on, UnitId other, const Hit& hit,
                   bool is_retaliation = false);

/// Likewise for being struck or guarding, unless the blow is itself a retaliation.
void retaliate(const TickContext& ctx, const Unit& bearer, TriggerEvent on, const Source& blow, const Hit& hit);

/// Likewise for the source of `pending`, and with those of its skill.
void fire_attacker_triggers(const TickContext& ctx, TriggerEvent on, const PendingEffect& pending);

/// As its round begins: whether its trigger and its effect pass what `post` could not judge. If so, the trigger has
/// fired.
bool passes_conditions(const TickContext& ctx, const PendingEffect& pending);

// ---- amounts.cpp

/// What a pending effect comes to for `target`, before stacks.
Decimal amount_of(const TickContext& ctx, const PendingEffect& pending, const Unit& target, Working* working = nullptr);

/// Sets its `duration` and its `time`.
void work_out_times(const TickContext& ctx, PendingEffect& pending);

/// Where to write how its amount came about, or null if no one has asked, or it neither damages nor heals.
Working* explain_effect(const TickContext& ctx, PendingEffect& pending);

// ---- effects.cpp

/// Runs rounds of pending effects until nothing is left, or `max_chain_rounds` have run. With `expires`, the statuses
/// that have run out end after the first round, which has their last pulse.
void run_effect_rounds(const TickContext& ctx, bool expires);

// ---- modifiers.cpp

/// Works out the formulas of these units' modifiers again, and then their derived stats.
void update_modifiers(const TickContext& ctx, std::span<Unit> units);

// ---- statuses.cpp

/// What a pulse of `status` would post, less its amount.
PendingEffect effect_of(const TickContext& ctx, const Unit& unit, const Status& status);

/// Of the applications of `status` whose own time is not over.
const Status& strongest_of(const TickContext& ctx, const Unit& unit, const Status& status);

/// Adds a lasting effect or a stack of it. False if the unit has no room, which it reports.
bool add_status(const TickContext& ctx, Unit& unit, const PendingEffect& pending);

/// Posts the pulses that are due.
void age_statuses(const TickContext& ctx);

/// Ends those that have run out, and have not been applied again since.
void expire_statuses(const TickContext& ctx);

/// Returns the damage that the unit's shields do not take.
std::int64_t absorb(const TickContext& ctx, Unit& unit, std::int64_t damage);

/// Says that a status has ended, and if it ran its course, sets off its `end` triggers.
void report_status_end(const TickContext& ctx, const Unit& unit, const Status& status, EffectEndReason how);

/// Whether `application` is one of those that the bearer keeps as the one `status`.
inline bool is_of(const TickContext& ctx, const Status& application, const Status& status) {
  return application.effect == status.effect && !status.is_passive &&
         (ctx.definitions.effects[status.effect].stack_by == StackBy::target ||
          application.source.unit == status.source.unit);
}

/// Passives end only with the unit's death.
template <class Test>
void end_statuses(const TickContext& ctx, Unit& unit, EffectEndReason how, Test test) {
  const auto ends = [&](const Status& status) { return (!status.is_passive || !unit.alive()) && test(status); };
  for (const Status& status : unit.statuses) {
    if (!ends(status) || status.is_passive) continue;
    report_status_end(ctx, unit, status, how);
    std::erase_if(unit.stronger_statuses, [&](const Status& earlier) { return is_of(ctx, earlier, status); });
  }
  if (std::erase_if(unit.statuses, ends) > 0) refresh_stats(ctx, unit);
}

}  // namespace riposte::sim
