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
  if (contact.defence != Defence::none)
    return fire_triggers(ctx, victim, TriggerEvent::guard, source.unit, contact.force);
  const PendingEffect pending{.target = victim.id,
                              .effect = ctx.definitions.projectiles[contact.projectile].applies,
                              .source = source,
                              .origin = contact.origin,
                              .aim = {.direction = contact.thrust},
                              .basis = as_basis(contact.damage)};
  post(ctx, pending);
  fire_attacker_triggers(ctx, TriggerEvent::hit, pending);
  if (crit) fire_attacker_triggers(ctx, TriggerEvent::crit, pending);
  fire_triggers(ctx, victim, TriggerEvent::struck, source.unit, contact.damage);
}

}  // namespace

void decide_hit_result(const TickContext& ctx, Contact& contact) {
  const Source& source = contact.source;
  Unit* attacker = ctx.world.find(source.unit);
  Unit& victim = ctx.world.units[contact.victim];
  const HitProperties& properties = *contact.properties;
  const auto damage_times = [&](Decimal multiplier) {
    return damage_of(source, victim.attributes(), ctx.definitions.skills[source.skill].at(source.level),
                     scaled(scaled(properties.damage_scale, source.power), contact.falloff), multiplier);
  };

  contact.defence = defence_of(ctx, victim, properties, contact.origin);
  const bool lands = contact.defence == Defence::none;
  const bool crit =
      lands && ctx.world.rolls(attacker != nullptr ? *attacker : victim, RollKind::crit).chance(source.crit_rate);
  contact.force = std::max(ctx.definitions.min_damage, damage_times(crit ? source.crit_multiplier : Decimal::whole(1)));
  if (contact.defence != Defence::parried) contact.damage = lands ? contact.force : damage_times(properties.chip);

  report(ctx, contact, crit);
  const HitStop& stop = lands ? properties.hit_stop : properties.guard_stop;
  earn_hit_stop(ctx, victim, stop);
  if (contact.hitbox != nullptr) earn_hit_stop(ctx, ctx.world.units[contact.attacker], stop);
  post_effects(ctx, contact, victim, crit);
  count_damage_dealt(ctx, source.unit, victim, contact.damage);
  if (!lands && ctx.keeps_stats(victim)) ++victim.match_stats.guards;
  if (lands && attacker != nullptr && ctx.keeps_stats(*attacker)) ++attacker->match_stats.hits;
}

void record_hits(const TickContext& ctx) {
  std::vector<HitRecord>& hit_records = ctx.world.hit_records;
  std::vector<HitRecord>& fresh = ctx.scratch.new_hit_records;
  fresh.clear();
  for (const Contact& contact : ctx.scratch.contacts) {
    if (contact.hitbox == nullptr) continue;
    const HitRecord record{.attacker = contact.source.unit,
                           .strike = contact.hitbox->strike,
                           .victim = ctx.world.units[contact.victim].id,
                           .entry = contact.machine->entries,
                           .again_in = contact.hitbox->interval,
                           .layer = contact.machine->layer};
    if (contact.is_repeat) {
      *std::ranges::lower_bound(hit_records, record.key(), {}, &HitRecord::key) = record;
    } else {
      fresh.push_back(record);
    }
  }
  // Merged from the back, they need no other room.
  std::ranges::sort(fresh, {}, &HitRecord::key);
  auto known = std::ssize(hit_records);
  hit_records.resize(hit_records.size() + fresh.size());
  auto filled = hit_records.end();
  for (const HitRecord& record : std::views::reverse(fresh)) {
    const auto later =
        std::ranges::upper_bound(hit_records.begin(), hit_records.begin() + known, record.key(), {}, &HitRecord::key);
    filled = std::move_backward(later, hit_records.begin() + known, filled);
    *--filled = record;
    known = later - hit_records.begin();
  }
}

}  // namespace riposte::sim
