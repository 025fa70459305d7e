#include <algorithm>

#include "sim/combat/contacts.hpp"
#include "sim/combat/damage_formula.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

void report(const TickContext& ctx, const Contact& contact) {
  constexpr std::array kinds{EventKind::hit, EventKind::guard, EventKind::parry};
  const Machine* machine = contact.attack->machine;
  ctx.emit({.kind = kinds.at(number(contact.defence)),
            .unit = contact.source().unit,
            .other = ctx.world.units[contact.victim].id,
            .subject = machine == nullptr ? 0 : number(machine->state),
            .from = number(hit_of(contact, 0).part),
            .amount = contact.damage,
            .crit = contact.crit,
            .hit_effect = contact.properties->effect,
            .point = contact.point,
            .normal = contact.normal,
            .layer = machine == nullptr ? std::uint8_t{0} : machine->layer,
            .projectile = number(contact.attack->projectile),
            .thing = contact.attack->thing});
}

void post_effects(const TickContext& ctx, const Contact& contact, const Unit& victim) {
  const Source& source = contact.source();
  if (contact.defence != Defence::none)
    return retaliate(ctx, victim, TriggerEvent::guard, source, hit_of(contact, contact.force));
  const PendingEffect pending{.target = victim.id,
                              .effect = ctx.definitions.projectiles[contact.attack->projectile].applies,
                              .source = source,
                              .origin = contact.attack->origin,
                              .is_placed = contact.attack->is_placed,
                              .aim = {.direction = contact.attack->thrust},
                              .hit = hit_of(contact, contact.damage)};
  post(ctx, pending);
  fire_attacker_triggers(ctx, TriggerEvent::hit, pending);
  if (contact.crit) fire_attacker_triggers(ctx, TriggerEvent::crit, pending);
  retaliate(ctx, victim, TriggerEvent::struck, source, pending.hit);
}

/// Sets the contact's force and damage.
void work_out_damage(const TickContext& ctx, Contact& contact, const Situation& situation, Working* working) {
  const Source& source = contact.source();
  const HitProperties& properties = *contact.properties;
  const auto given = [&]() -> const Situation& { return situation; };
  const Decimal damage_scale =
      number_of(ctx, {properties.damage_scale, properties.formulas.damage_scale}, given, working, "damage_scale");
  const Decimal part_scale = contact.part == nullptr
                                 ? Decimal::whole(1)
                                 : number_of(ctx, contact.part->damage_scale, given, working, "part's damage_scale");
  const bool has_strength =
      damage_scale.raw > 0 && part_scale.raw > 0 && source.power.raw > 0 && contact.attack->falloff.raw > 0;
  const std::optional<Exact> damage =
      has_strength ? skill_damage(ctx, source, ctx.world.units[contact.victim].attributes(), situation, working)
                   : std::nullopt;
  if (!damage) {
    if (working != nullptr)
      working->emplace_back("it does no damage, since a factor or all of its skill's damage is 0");
    return;
  }
  const auto times = [&](const char* name, Decimal multiplier) {
    const std::int64_t result = damage_times(
        *damage, scaled(scaled(scaled(damage_scale, part_scale), source.power), contact.attack->falloff), multiplier);
    if (working == nullptr) return result;
    std::string line = "damage = " + to_string(to_decimal(*damage));
    for (const auto& [label, factor] : {std::pair{"damage_scale", damage_scale},
                                        {"part", part_scale},
                                        {"power", source.power},
                                        {"falloff", contact.attack->falloff},
                                        {name, multiplier}}) {
      if (factor != Decimal::whole(1)) line.append(" * ").append(label).append(" ").append(to_string(factor));
    }
    working->push_back(
        line == "damage = " + std::to_string(result) ? line : line + ", rounded down to " + std::to_string(result));
    return result;
  };
  const std::int64_t force = times("crit_multiplier", contact.crit ? source.crit_multiplier : Decimal::whole(1));
  contact.force = std::max(ctx.definitions.min_damage, force);
  if (working != nullptr && contact.force > force)
    working->push_back("damage = min_damage = " + std::to_string(contact.force));
  if (contact.defence == Defence::none) contact.damage = contact.force;
  if (contact.defence == Defence::guarded)
    contact.damage = times("chip", number_of(ctx, {properties.chip, properties.formulas.chip}, given, working, "chip"));
}

/// Gives the contact properties of its own, with what their formulas come to.
void vary_properties(const TickContext& ctx, Contact& contact, const Situation& situation) {
  std::vector<HitProperties>& varied = ctx.scratch.varied_properties;
  // Contacts point into it, so it must not move.
  if (varied.empty()) varied.reserve(ctx.scratch.contacts.size());
  HitProperties& own = varied.emplace_back(*contact.properties);
  const auto set = [&]<class Member>(Member& member, FormulaIndex formula) {
    if (formula == FormulaIndex::none) return;
    const Decimal value = number_of(ctx, formula, situation);
    if constexpr (std::is_same_v<Member, Fixed>) {
      member = Fixed::from(value);
    } else {
      member = value.whole_part();
    }
  };
  set(own.launch, own.formulas.launch);
  set(own.poise_damage, own.formulas.poise_damage);
  set(own.guard_damage, own.formulas.guard_damage);
  set(own.knockback, own.formulas.knockback);
  set(own.guard_knockback, own.formulas.guard_knockback);
  contact.properties = &own;
}

}  // namespace

void decide_hit_result(const TickContext& ctx, Contact& contact) {
  const Source& source = contact.source();
  Unit* attacker = ctx.world.find(source.unit);
  Unit& victim = ctx.world.units[contact.victim];
  const HitProperties& properties = *contact.properties;
  contact.defence = defence_of(ctx, victim, properties, contact.attack->origin, contact.part);
  const bool lands = contact.defence == Defence::none;
  contact.crit = lands && !ctx.is_predicted() &&
                 ctx.world.rolls(attacker != nullptr ? *attacker : victim, RollKind::crit).chance(source.crit_rate);
  Situation situation = situation_of(ctx.world, source, victim.id, hit_of(contact, 0));
  work_out_damage(ctx, contact, situation, ctx.explain_next_event(source.skill));
  if (properties.formulas != HitFormulas{}) {
    situation.hit = hit_of(contact, contact.force);
    vary_properties(ctx, contact, situation);
  }
  report(ctx, contact);

  const HitStop& stop = lands ? properties.hit_stop : properties.guard_stop;
  earn_hit_stop(ctx, victim, stop);
  if (contact.attack->is_blade()) earn_hit_stop(ctx, ctx.world.units[contact.attack->attacker], stop);
  contact.posted.first = ctx.posted_count();
  post_effects(ctx, contact, victim);
  contact.posted.end = ctx.posted_count();
  if (!lands && ctx.keeps_stats(victim)) ++victim.match_stats.guards;
  Unit* credited = lands ? ctx.world.find_credited(source.unit) : nullptr;
  if (credited != nullptr && ctx.keeps_stats(*credited)) ++credited->match_stats.hits;
}

}  // namespace riposte::sim
