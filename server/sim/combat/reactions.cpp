#include <algorithm>
#include <tuple>

#include "sim/attachments/attachments.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/projectiles/projectiles.hpp"

// What a tick's contacts come to for one unit. Every sum and choice here is the same in any order of contacts.

namespace riposte::sim {
namespace {

/// Knockback from several sides adds in direction, but is no greater than the greatest.
class KnockbackSum {
 public:
  void add(const Vec3& away, Fixed distance, Ticks ticks) {
    if (distance == zero) return;
    sum_ += away * distance;
    greatest_ = std::max(greatest_, distance);
    ticks_ = std::max(ticks_, ticks);
  }
  void apply_to(Unit& unit) const {
    if (ticks_ == 0 || unit.is_immovable()) return;
    unit.knockback = limited(sum_, greatest_ + contact_slack);
    unit.knockback_left = ticks_;
  }

 private:
  Vec3 sum_;
  Fixed greatest_;
  Ticks ticks_ = 0;
};

struct DamageTotals {
  /// The greatest damage of any contact, and whether that came from the front. Then the same of hits alone.
  std::pair<std::int64_t, bool> worst{-1, false};
  std::pair<std::int64_t, bool> worst_hit{-1, false};
  std::int64_t poise_damage = 0;
  Fixed launch;
  std::pair<std::int32_t, Fixed> rebounds;  ///< How many, and the share of its speed that each keeps.

  bool knocked_down = false;
  Vec3 to_face;  ///< Toward the attackers whose hits turn it.
  KnockbackSum knockback;
  KnockbackSum guard_knockback;
  bool guarded = false;
  bool parried = false;
  bool guard_broke = false;
  bool was_parried = false;
  bool recoils = false;
  bool recoils_from_front = false;

  bool was_hit() const { return worst_hit.first >= 0; }
};

/// Adds up to `most`, with no overflow.
std::int64_t add_up_to(std::int64_t most, std::int64_t sum, std::int64_t more) {
  return std::min(most, sum + std::min(most, more));
}

void add_as_attacker(DamageTotals& totals, const Unit& unit, const Unit& victim, const Contact& contact) {
  if (contact.defence == Defence::none || contact.broke_guard) return;
  totals.was_parried = totals.was_parried || contact.defence == Defence::parried;
  totals.recoils = true;
  totals.recoils_from_front = totals.recoils_from_front || is_in_front(unit, victim.position);
}

/// The unit faces `ahead`.
void add_as_victim(DamageTotals& totals, const Unit& unit, const Vec3& ahead, const Contact& contact, bool is_grab) {
  const HitProperties& dealt = *contact.properties;
  const Vec3 offset = flat(unit.position - contact.attack->origin);
  const bool moves = dealt.turns_victim || dealt.knockback != zero || dealt.guard_knockback != zero;
  const Vec3 away = offset == Vec3{} || !moves ? contact.attack->thrust : normalized(offset);
  const std::pair properties{contact.damage, exact_dot(ahead, offset) < 0};
  totals.worst = std::max(totals.worst, properties);
  if (is_grab) return;
  if (contact.defence == Defence::none) {
    totals.worst_hit = std::max(totals.worst_hit, properties);
    totals.poise_damage =
        add_up_to(unit.attributes().poise.points, totals.poise_damage, dealt.poise_damage.value_or(contact.damage));
    // The fastest stands, and of equals the upward one.
    if (std::pair{abs(dealt.launch), dealt.launch} > std::pair{abs(totals.launch), totals.launch})
      totals.launch = dealt.launch;
    if (dealt.rebounds > 0) totals.rebounds = std::max(totals.rebounds, {dealt.rebounds, dealt.rebound});
    totals.knocked_down = totals.knocked_down || dealt.knockdown;
    if (dealt.turns_victim) totals.to_face += -away;
    totals.knockback.add(away, dealt.knockback, dealt.knockback_ticks);
  } else if (contact.defence == Defence::guarded) {
    totals.guarded = true;
    totals.guard_broke = totals.guard_broke || contact.broke_guard;
    totals.guard_knockback.add(away, dealt.guard_knockback, dealt.knockback_ticks);
  } else {
    totals.parried = true;
  }
}

/// The attacker who dealt the greatest damage, and among equals the one that the victim's roll picks.
Source chief_attacker(const TickContext& ctx, Unit& victim, std::span<const ContactRef> contact_refs,
                      std::int64_t greatest) {
  Source chief;
  UnitId last_rival = UnitId::none;
  std::int64_t rivals = 0;
  for (const ContactRef& contact_ref : contact_refs) {
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    if (contact.victim != contact_ref.place || contact.damage != greatest) continue;
    if (contact.source().unit == last_rival) continue;  // An attacker's contacts in a row have one chance.
    last_rival = contact.source().unit;
    ++rivals;
    if (rivals == 1 || ctx.world.rolls(victim, RollKind::kill).below(rivals) == 0) chief = contact.source();
  }
  return chief;
}

/// For the conditions of its reactions: the contact with the most force, of those that it suffered if there are any.
Provocation provocation_of(const TickContext& ctx, std::span<const ContactRef> contact_refs) {
  const auto other_in = [&](const ContactRef& contact_ref) {
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    return contact.victim == contact_ref.place ? contact.source().unit : ctx.world.units[contact.victim].id;
  };
  ContactRef chief;
  std::optional<std::tuple<bool, std::int64_t, std::int64_t, std::uint64_t>> most;
  for (const ContactRef& contact_ref : contact_refs) {
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    const std::tuple rank{contact.victim == contact_ref.place, contact.damage, contact.force,
                          ctx.world.tie_break(other_in(contact_ref))};
    if (!most || rank > *most) std::tie(chief, most) = std::tie(contact_ref, rank);
  }
  const Contact& contact = ctx.scratch.contacts[chief.contact];
  return {other_in(chief), hit_of(contact, contact.force)};
}

/// Whether it sets off a hold with no condition. A flinch would take the victim out of the state that it is grabbed
/// from. If that state cannot be grabbed, the hold is called off, and the hit is an ordinary one.
bool grabs(const TickContext& ctx, const Contact& contact) {
  const Unit& victim = ctx.world.units[contact.victim];
  if (victim.parent != UnitId::none || victim.is_immovable()) return false;
  bool holds = false;
  for (PendingEffect& pending : std::span(ctx.scratch.posted).first(contact.posted.end).subspan(contact.posted.first)) {
    const Effect& effect = ctx.definitions.effects[pending.effect];
    if (effect.action != Action::attach ||
        ctx.definitions.attachments[effect.attachment].kind != AttachmentKind::hold || pending.target != victim.id ||
        pending.trigger != nullptr || effect.when != FormulaIndex::none)
      continue;
    const Carried claim{pending.source.unit, effect.attachment, victim.id};
    const bool has_row = has_attached_row(ctx, claim, victim);
    pending.may_attach = has_row || has_conditional_attached_row(ctx, claim, victim);
    holds |= has_row;
  }
  return holds;
}

/// Whether `damage` uses up what is left. If it does, the whole is there again for the next time.
bool breaks_meter(MeterDamage& meter_damage, const MeterDef& meter, std::int64_t damage) {
  const std::int64_t worn = add_up_to(meter.points, meter_damage.points, damage);
  const bool is_out = worn == meter.points;
  meter_damage = is_out ? MeterDamage{} : MeterDamage{static_cast<std::int32_t>(worn), meter.recovery};
  return is_out;
}

/// A unit that is turned to its attacker reacts as if hit from the front.
bool is_turned(const DamageTotals& totals) { return !within(totals.to_face, millimetres(1)); }

void stagger(Unit& unit, const DamageTotals& totals) {
  if (is_turned(totals)) unit.yaw = heading(totals.to_face);
  totals.knockback.apply_to(unit);
  const bool is_thrown = unit.airborne || unit.knockback_left > 0;
  std::tie(unit.rebounds, unit.rebound) = is_thrown ? totals.rebounds : std::pair{0, zero};
}

/// Only the base layer's reaction moves the unit.
bool react_to_hit(const TickContext& ctx, Unit& unit, Machine& machine, const DamageTotals& totals, bool was_airborne) {
  using enum TriggerKind;
  const auto takes = [&](TriggerKind kind) { return react(ctx, unit, machine, {kind}); };
  const bool front = totals.worst_hit.second || is_turned(totals);
  const bool is_launched = totals.launch != zero && !unit.is_immovable() && takes(front ? launch_front : launch_back);
  const bool reacts = is_launched || (was_airborne && takes(air_hit)) ||
                      (totals.knocked_down && takes(front ? knockdown_front : knockdown_back)) ||
                      takes(front ? hit_front : hit_back);
  if (!reacts || machine.layer > 0) return reacts;
  detach(ctx, unit, DetachReason::hit);
  if (is_launched) {
    unit.velocity_y = totals.launch;
    unit.airborne = true;
  }
  stagger(unit, totals);
  return true;
}

void react_to_defence(const TickContext& ctx, Unit& unit, Machine& machine, const DamageTotals& totals) {
  using enum TriggerKind;
  const std::array<std::pair<bool, TriggerKind>, 5> others{
      {{totals.guard_broke, guard_break},
       {totals.was_parried, parried},
       {totals.recoils, totals.recoils_from_front ? recoil_front : recoil_back},
       {totals.parried, parry_success},
       {totals.guarded || totals.parried, guard_success}}};
  for (const auto& [happened, trigger] : others) {
    if (happened && react(ctx, unit, machine, {trigger})) return;
  }
}

/// Returns whether its body gives way to the hits: its poise does not hold, and its state is not armoured.
bool react_alive(const TickContext& ctx, Unit& unit, const DamageTotals& totals) {
  totals.guard_knockback.apply_to(unit);
  const bool is_held_fast = unit.parent != UnitId::none && !attachment_of(ctx, unit).knocks_off;
  const bool flinches =
      totals.was_hit() && !is_held_fast && breaks_meter(unit.poise, unit.attributes().poise, totals.poise_damage);
  const bool was_airborne = unit.airborne;
  bool gives_way = flinches && std::ranges::none_of(ctx.state_of(unit).reactions, [](const Transition& row) {
                     return row.trigger.kind == TriggerKind::hit_front || row.trigger.kind == TriggerKind::hit_back;
                   });
  for (Machine& machine : machines_of(unit)) {
    const bool reacts = flinches && react_to_hit(ctx, unit, machine, totals, was_airborne);
    if (!reacts) react_to_defence(ctx, unit, machine, totals);
    gives_way = gives_way || (reacts && machine.layer == 0);
  }
  return gives_way;
}

/// The AI answers its attacker, and where a unit can fall to its death, the attacker may get the kill.
void record_attacker(const TickContext& ctx, Unit& unit, std::span<const ContactRef> contact_refs,
                     const DamageTotals& totals) {
  if (totals.worst.first < 0 || (unit.ai.profile == AiIndex::none && !ctx.fears_falls(unit))) return;
  const Source attacker = chief_attacker(ctx, unit, contact_refs, totals.worst.first);
  if (unit.ai.profile != AiIndex::none) unit.ai.last_attacker = attacker.unit;
  credit_strike(ctx, unit, attacker);
}

/// Of the contacts that move it, the one that does so most is credited with a fall.
void record_thrower(const TickContext& ctx, Unit& unit, std::span<const ContactRef> contact_refs, bool gives_way) {
  if ((unit.knockback_left == 0 && !unit.airborne) || !ctx.fears_falls(unit)) return;
  const Contact* thrower = nullptr;
  std::pair<Fixed, std::uint64_t> most;
  for (const ContactRef& contact_ref : contact_refs) {
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    const HitProperties& dealt = *contact.properties;
    Fixed force = contact.defence == Defence::guarded ? dealt.guard_knockback : zero;
    if (contact.defence == Defence::none && gives_way) force = dealt.knockback + abs(dealt.launch);
    if (contact.victim != contact_ref.place || force == zero) continue;
    if (const std::pair rank{force, ctx.world.tie_break(contact.source().unit)}; rank > most)
      std::tie(most, thrower) = std::pair{rank, &contact};
  }
  if (thrower != nullptr) credit_throw(ctx, unit, thrower->source());
}

}  // namespace

void wear_guard(const TickContext& ctx, std::span<const ContactRef> contact_refs) {
  Unit& unit = ctx.world.units[contact_refs.front().place];
  const MeterDef& guard = unit.attributes().guard;
  if (guard.points == 0) return;
  const auto for_each_guarded = [&](auto visit) {
    for (const ContactRef& contact_ref : contact_refs) {
      Contact& contact = ctx.scratch.contacts[contact_ref.contact];
      if (contact.victim == contact_ref.place && contact.defence == Defence::guarded) visit(contact);
    }
  };
  std::int64_t damage = 0;
  for_each_guarded([&](const Contact& c) {
    damage = add_up_to(guard.points, damage, c.properties->guard_damage.value_or(c.force));
  });
  if (damage == 0 || !breaks_meter(unit.guard, guard, damage)) return;
  for_each_guarded([](Contact& contact) { contact.broke_guard = true; });
  ctx.emit({.kind = EventKind::guard_break, .unit = unit.id});
}

void apply_reactions(const TickContext& ctx, std::span<const ContactRef> contact_refs) {
  Unit& unit = ctx.world.units[contact_refs.front().place];
  DamageTotals totals;
  const Vec3 ahead = forward(unit.yaw);
  for (const ContactRef& contact_ref : contact_refs) {
    // In a heap, a victim's contacts lie far apart.
    if (constexpr std::ptrdiff_t far = 8; &contact_refs.back() - &contact_ref >= far)
      prefetch(&ctx.scratch.contacts[(&contact_ref + far)->contact], sizeof(Contact));
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    if (contact.victim == contact_ref.place) {
      add_as_victim(totals, unit, ahead, contact, grabs(ctx, contact));
      ctx.scratch.damage_shares.push_back(
          {&contact.source(), contact.damage, contact.crit, contact.posted, hit_of(contact, 0).part});
    } else {
      add_as_attacker(totals, unit, ctx.world.units[contact.victim], contact);
    }
  }
  before_change(ctx, unit);
  take_damage(ctx, unit);
  const Provocation provocation = ctx.scratch.provocation = provocation_of(ctx, contact_refs);
  if (unit.alive()) {
    record_attacker(ctx, unit, contact_refs, totals);
    const bool gives_way = react_alive(ctx, unit, totals);
    record_thrower(ctx, unit, contact_refs, gives_way);
    for (const ContactRef& contact_ref : contact_refs) {
      const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
      if (gives_way && contact.victim == contact_ref.place) take_hold(ctx, contact);
    }
  } else {
    const Source killer = chief_attacker(ctx, unit, contact_refs, totals.worst.first);
    Hit blow = hit_by(killer, totals.worst.first);
    if (provocation.other == killer.unit)
      std::tie(blow.crit, blow.part) = std::tie(provocation.hit.crit, provocation.hit.part);
    die(ctx, unit, killer, blow, totals.worst.second || is_turned(totals));
    if (!unit.machine.stopped) stagger(unit, totals);
  }
}

}  // namespace riposte::sim
