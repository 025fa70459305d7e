#include <algorithm>

#include "sim/combat/contacts.hpp"
#include "sim/combat/damage_formula.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

void report(const TickContext& ctx, const Contact& contact, bool crit) {
  constexpr std::array kinds{EventKind::hit, EventKind::guard, EventKind::parry};
  const Machine* machine = contact.machine;
  ctx.emit({.kind = kinds.at(number(contact.defence)),
            .unit = contact.source.unit,
            .other = ctx.world.units[contact.victim].id,
            .subject = machine == nullptr ? 0 : number(machine->state),
            .amount = contact.damage,
            .crit = crit,
            .hit_effect = contact.properties->effect,
            .point = in_thousandths<std::int32_t>(contact.impact.point),
            .normal = in_thousandths<std::int16_t>(contact.impact.normal),
            .layer = machine == nullptr ? std::uint8_t{0} : machine->layer,
            .projectile = number(contact.projectile),
            .thing = contact.thing});
}

void post_effects(const TickContext& ctx, const Contact& contact, const Unit& victim, bool crit) {
  const Source& source = contact.source;
  if (contact.defence != Defence::none) return retaliate(ctx, victim, TriggerEvent::guard, source, contact.force);
  const PendingEffect pending{.target = victim.id,
                              .effect = ctx.definitions.projectiles[contact.projectile].applies,
                              .source = source,
                              .origin = contact.origin,
                              .is_placed = contact.is_placed,
                              .aim = {.direction = contact.thrust},
                              .basis = as_basis(contact.damage)};
  post(ctx, pending);
  fire_attacker_triggers(ctx, TriggerEvent::hit, pending);
  if (crit) fire_attacker_triggers(ctx, TriggerEvent::crit, pending);
  retaliate(ctx, victim, TriggerEvent::struck, source, contact.damage);
}

}  // namespace

void decide_hit_result(const TickContext& ctx, Contact& contact) {
  const Source& source = contact.source;
  Unit* attacker = ctx.world.find(source.unit);
  Unit& victim = ctx.world.units[contact.victim];
  const HitProperties& properties = *contact.properties;
  const Rank& rank = ctx.definitions.skills[source.skill].at(source.level);
  const bool is_meant_to_harm = properties.damage_scale.raw > 0 && source.power.raw > 0 && contact.falloff.raw > 0 &&
                                (rank.atk_scale.raw > 0 || rank.phy_damage.raw > 0 || rank.magic_damage.raw > 0);
  const auto damage_times = [&](Decimal multiplier) {
    if (!is_meant_to_harm) return std::int64_t{0};
    return damage_of(source, victim.attributes(), rank,
                     scaled(scaled(properties.damage_scale, source.power), contact.falloff), multiplier);
  };

  contact.defence = defence_of(ctx, victim, properties, contact.origin);
  const bool lands = contact.defence == Defence::none;
  const bool crit = lands && !ctx.is_predicted() &&
                    ctx.world.rolls(attacker != nullptr ? *attacker : victim, RollKind::crit).chance(source.crit_rate);
  contact.force = std::max(is_meant_to_harm ? ctx.definitions.min_damage : 0,
                           damage_times(crit ? source.crit_multiplier : Decimal::whole(1)));
  if (contact.defence != Defence::parried) contact.damage = lands ? contact.force : damage_times(properties.chip);

  report(ctx, contact, crit);
  const HitStop& stop = lands ? properties.hit_stop : properties.guard_stop;
  earn_hit_stop(ctx, victim, stop);
  if (contact.hitbox != nullptr) earn_hit_stop(ctx, ctx.world.units[contact.attacker], stop);
  post_effects(ctx, contact, victim, crit);
  if (!lands && ctx.keeps_stats(victim)) ++victim.match_stats.guards;
  Unit* credited = lands ? ctx.world.find_credited(source.unit) : nullptr;
  if (credited != nullptr && ctx.keeps_stats(*credited)) ++credited->match_stats.hits;
}

}  // namespace riposte::sim
