#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/formulas/evaluate.hpp"

namespace riposte::sim {
namespace {

void hurt_by_fall(const TickContext& ctx, Unit& unit, Fixed height) {
  const auto situation = [&] {
    Situation fallen = situation_of(unit);
    fallen.amount = to_exact(height.to_decimal());
    return fallen;
  };
  const Amount& fall_damage = ctx.type_of(unit).fall_damage;
  Working steps;
  const std::int64_t damage =
      number_of(ctx, fall_damage, situation, ctx.scratch.explains ? &steps : nullptr, "fall_damage").whole_part();
  if (damage <= 0) return;
  const Source credited = killer_of_fallen(ctx, unit);
  if (Working* working = ctx.explain_next_event(credited.skill)) {
    *working = {"it lands as if from a height of " + to_string(height.to_decimal()) + " m",
                steps.empty() ? "fall_damage = " + to_string(fall_damage.value) : steps.front()};
  }
  ctx.emit({.kind = EventKind::fall, .unit = unit.id, .other = credited.unit, .amount = damage});
  ctx.scratch.damage_shares.push_back({&credited, damage});
  take_damage(ctx, unit);
  if (!unit.alive()) die(ctx, unit, credited, hit_by(credited, damage), false);
}

void bounce(const TickContext& ctx, Unit& unit, Surface surface, bool reacts) {
  ctx.emit({.kind = EventKind::bounce, .unit = unit.id, .from = number(surface)});
  if (!reacts) return;
  ctx.scratch.provocation = {};
  for (Machine& machine : machines_of(unit))
    react(ctx, unit, machine, {surface == Surface::ground ? TriggerKind::ground_bounce : TriggerKind::wall_bounce});
}

}  // namespace

void resolve_landings(const TickContext& ctx) {
  for (const Landing& landing : ctx.scratch.landings) {
    Unit& unit = ctx.world.units[landing.place];
    if (landing.height && unit.alive() && ctx.is_live) hurt_by_fall(ctx, unit, *landing.height);
    // Its reaction to a hit on this tick stands.
    if (landing.bounce) bounce(ctx, unit, *landing.bounce, unit.alive() && unit.machine.entries == landing.entries);
  }
  process_deaths(ctx);
}

}  // namespace riposte::sim
