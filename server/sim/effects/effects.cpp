#include "sim/effects/effects.hpp"

#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/attachments/attachments.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/combat/open_windows.hpp"
#include "sim/items/inventory.hpp"
#include "sim/modes/teams.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/movement/vehicles.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// One unit's part in a round. It changes no other unit but for its match stats and rolls.
class Receiver {
 public:
  Receiver(const TickContext& ctx, Unit& unit) : ctx_(ctx), unit_(unit) {}

  void receive(const PendingEffect& pending) {
    const Effect& effect = ctx_.definitions.effects[pending.effect];
    if (!unit_.alive() && !effect.works_on_the_dead()) return;
    if (pending.is_pulse) return act(effect, pending);
    if (!admits(effect, pending)) return;
    end_statuses(ctx_, unit_, EffectEndReason::cleansed, [&](const Status& status) {
      return ctx_.definitions.effects[status.effect].tags.meets(effect.cleanses);
    });
    if (effect.lasts() && !add_status(ctx_, unit_, pending)) return;
    const std::uint32_t first_posted = ctx_.posted_count();
    const std::size_t earlier_shares = ctx_.scratch.damage_shares.size();
    if (effect.period == 0) act(effect, pending);
    PendingEffect onward = pending;
    onward.target = pending.source.unit;
    if (effect.action == Action::damage) onward.hit = hit_of(pending);
    post_triggers(ctx_, effect.triggers, TriggerEvent::apply, unit_.id, onward);
    if (ctx_.scratch.damage_shares.size() > earlier_shares)
      ctx_.scratch.damage_shares.back().posted = {first_posted, ctx_.posted_count()};
  }

  /// The round's damage is taken all at once, and the greatest gets the kill.
  void apply_round_damage() {
    if (worst_ == nullptr) return;
    take_damage(ctx_, unit_);
    if (!unit_.alive()) return die(ctx_, unit_, worst_->source, hit_of(*worst_), is_in_front(unit_, worst_->origin));
    credit_strike(ctx_, unit_, worst_->source);
    if (unit_.ai.profile != AiIndex::none) unit_.ai.last_attacker = worst_->source.unit;
  }

 private:
  /// An effect's own damage, as a hit.
  static Hit hit_of(const PendingEffect& pending) { return hit_by(pending.source, pending.amount.whole_part()); }

  void report(EventKind kind, const PendingEffect& pending, std::int64_t amount) const {
    const bool is_explained = kind != EventKind::immune && pending.explanation > 0;
    if (Working* working = is_explained ? ctx_.explain_next_event(pending.source.skill) : nullptr)
      *working = ctx_.scratch.workings[pending.explanation - 1];
    ctx_.emit({.kind = kind,
               .unit = pending.source.unit,
               .other = unit_.id,
               .subject = number(pending.effect),
               .amount = amount});
  }

  bool admits(const Effect& effect, const PendingEffect& pending) const {
    // One whose duration comes to nothing is kept off as an immunity would.
    const bool is_over = effect.duration_formula != FormulaIndex::none && pending.duration == 0;
    if (!is_over && !effect.tags.meets(unit_.derived.immune)) return ctx_.tags_of(unit_).passes(effect.wants);
    report(EventKind::immune, pending, 0);
    return false;
  }

  void act(const Effect& effect, const PendingEffect& pending) {
    const auto points = static_cast<std::int32_t>(pending.amount.whole_part());
    const Fixed metres = std::clamp(Fixed::from(pending.amount), -most_displacement, most_displacement);
    switch (effect.action) {
      case Action::none:
      case Action::shield: break;
      case Action::level: return raise_level(points);
      case Action::give:
        give(ctx_, unit_,
             {.item = effect.item, .count = points, .loaded = ctx_.definitions.items[effect.item].magazine});
        break;
      case Action::resource: return resource_def(effect.resource, pending.amount);
      case Action::variable: return add_to_variable(ctx_, effect.variable, &unit_, unit_.team, pending.amount);
      case Action::cooldown: return change_cooldowns(unit_, ctx_.definitions, effect.skill, pending.amount);
      case Action::slow_match: return slow_match(effect, pending);
      case Action::heal: return heal(pending, points);
      case Action::detach: return free_from_parent(pending.source.unit);
      case Action::attach:
        return pending.may_attach ? claim_attachment(effect.attachment, pending.source.unit) : void();
      case Action::blink:
      case Action::push:
      case Action::lift: return displace(effect, pending, metres);
      case Action::summon: return ctx_.scratch.summons.push_back(pending);
      case Action::cast: return cast(effect.skill, pending);
      case Action::damage: return add_damage(pending, points);
    }
  }

  /// It gains whatever that adds to its greatest hp.
  void raise_level(std::int32_t by) {
    const std::int32_t gained = std::clamp(unit_.levels_gained + by, 0, max_level - 1);
    if (std::exchange(unit_.levels_gained, gained) == gained) return;
    const std::int32_t most_hp = unit_.attributes().hp;
    refresh_stats(ctx_, unit_);
    unit_.hp += std::max(0, unit_.attributes().hp - most_hp);
    ctx_.emit({.kind = EventKind::level, .unit = unit_.id, .amount = unit_.level()});
  }

  void resource_def(ResourceIndex resource, Decimal amount) {
    const Decimal change = change_resource(ctx_, unit_, resource, amount);
    if (change.raw != 0)
      ctx_.emit({.kind = EventKind::resource, .unit = unit_.id, .subject = number(resource), .amount = change.raw});
  }

  void heal(const PendingEffect& pending, std::int32_t points) {
    const std::int32_t healed = std::min(points, unit_.attributes().hp - unit_.hp);
    unit_.hp += healed;
    if (healed > 0) report(EventKind::heal, pending, healed);
  }

  /// The slowest stands, and of equals the longest.
  void slow_match(const Effect& effect, const PendingEffect& pending) const {
    const Fixed lag = one - Fixed::from(std::clamp(pending.amount, slowest_time, Decimal::whole(1)));
    const SlowMotion wanted{lag, pending.time, effect.spares_target ? unit_.id : UnitId::none};
    const auto rank = [&](const SlowMotion& slow) {
      return std::tuple{slow.lag, slow.left, ctx_.world.tie_break(slow.spared)};
    };
    SlowMotion& present = ctx_.world.slow_motion;
    if (lag > zero && wanted.left > 0 && (present.left == 0 || rank(wanted) > rank(present))) present = wanted;
  }

  void free_from_parent(UnitId source) const {
    const DetachReason by_another = source == unit_.parent ? DetachReason::thrown : DetachReason::freed;
    detach(ctx_, unit_, source == unit_.id ? DetachReason::escaped : by_another);
  }

  void claim_attachment(AttachmentIndex attachment, UnitId source) const {
    const bool is_held = ctx_.definitions.attachments[attachment].kind == AttachmentKind::hold;
    ctx_.scratch.attach_claims.push_back({is_held ? source : unit_.id, attachment, is_held ? unit_.id : source});
  }

  void cast(SkillIndex skill, const PendingEffect& pending) const {
    Source source = source_of(unit_, ctx_.definitions, skill, unit_.level());
    source.is_retaliation = pending.source.is_retaliation;
    ctx_.scratch.casts.push_back({ctx_.place_of(unit_), source, unit_.input.cursor});
  }

  /// What a mount does is credited to its driver.
  bool is_its_own(const PendingEffect& pending) const {
    return pending.source.unit == unit_.id || pending.source.unit == credited_to_driver(ctx_, {unit_.id}).unit;
  }

  void displace(const Effect& effect, const PendingEffect& pending, Fixed metres) {
    if ((unit_.is_immovable() && !is_its_own(pending)) || unit_.parent != UnitId::none) return;
    credit_throw(ctx_, unit_, pending.source);
    if (effect.action == Action::blink) return blink(pending.aim, metres);
    if (effect.action == Action::push) return push(pending, metres);
    unit_.airborne = unit_.airborne || metres > zero;
    unit_.velocity_y = unit_.airborne ? metres : zero;
  }

  /// It goes as a walk would, but all at once: walls stop it, and units do not.
  void blink(const Aim& aim, Fixed metres) {
    const Vec3 way = aim.is_at_point ? limited(flat(aim.point - unit_.position), abs(metres))
                                     : normalized(flat(aim.direction)) * metres;
    const Body body = ctx_.body_of(unit_);
    const Vec3 from = unit_.position;
    unit_.position = slide_move(ctx_.collision, from, way, body, !unit_.airborne);
    if (!place_long_body(ctx_, unit_)) unit_.position = from;
    if (unit_.position.y > ctx_.collision.ground_under(unit_.position, body) + contact_slack) unit_.airborne = true;
    ctx_.scratch_of(unit_).path.from = ctx_.scratch_of(unit_).path.to = unit_.position;
    ctx_.scratch_of(unit_).blinked = true;
    ctx_.scratch.grid_is_fresh = false;
  }

  /// It adds to what is still to come of any other. A pull stops at its origin.
  void push(const PendingEffect& pending, Fixed metres) {
    const Vec3 offset = flat(unit_.position - pending.origin);
    Vec3 way = normalized(offset == Vec3{} ? flat(pending.aim.direction) : offset) * metres;
    const bool is_dash = offset == Vec3{} && is_its_own(pending) && !pending.is_placed;
    if (metres < zero && !is_dash) way = limited(-(offset + unit_.knockback), -metres);
    unit_.knockback = limited(unit_.knockback + way, most_displacement);
    unit_.knockback_left = std::max({1, pending.time, unit_.knockback_left});
  }

  void add_damage(const PendingEffect& pending, std::int32_t points) {
    if (points == 0) return;
    report(EventKind::damage, pending, points);
    ctx_.scratch.damage_shares.push_back({&pending.source, points});
    if (worst_ == nullptr || pending.amount > worst_->amount) worst_ = &pending;
    if (!pending.is_pulse && pending.source.unit != unit_.id)
      retaliate(ctx_, unit_, TriggerEvent::struck, pending.source, hit_of(pending));
  }

  const TickContext& ctx_;
  Unit& unit_;
  const PendingEffect* worst_ = nullptr;
};

/// What it sets off is posted for the next round.
void run_effect_round(const TickContext& ctx) {
  std::vector<PendingEffect>& round = ctx.scratch.round;
  round.clear();
  round.swap(ctx.scratch.posted);
  for (PendingEffect& pending : round) {
    const Unit* target = ctx.world.find(pending.target);
    if (target == nullptr || !passes_conditions(ctx, pending)) {
      pending.effect = EffectIndex::none;
    } else if (!pending.is_pulse) {
      pending.amount = amount_of(ctx, pending, *target, explain_effect(ctx, pending));
      work_out_times(ctx, pending);
    }
  }
  std::erase_if(round, [](const PendingEffect& pending) { return pending.effect == EffectIndex::none; });
  std::ranges::sort(round, {}, [&](const PendingEffect& d) {
    const Effect& effect = ctx.definitions.effects[d.effect];
    return std::tuple{d.target, effect.immune.empty(), effect.action, d.effect, ctx.world.tie_break(d.source.unit),
                      d.order};
  });
  for (auto next = round.begin(); next != round.end();) {
    Unit& unit = *ctx.world.find(next->target);
    Receiver receiver(ctx, unit);
    for (; next != round.end() && next->target == unit.id; ++next) receiver.receive(*next);
    receiver.apply_round_damage();
  }
  const auto is_blink = [&](const PendingEffect& each) {
    return ctx.definitions.effects[each.effect].action == Action::blink;
  };
  if (!ctx.scratch.carried.empty() && std::ranges::any_of(round, is_blink)) follow_blinks(ctx);
  process_deaths(ctx);
  update_attachments(ctx);
  cast_all(ctx);
}

}  // namespace

void run_effect_rounds(const TickContext& ctx, bool expires) {
  std::vector<PendingEffect>& posted = ctx.scratch.posted;
  update_attachments(ctx);
  if (!posted.empty()) run_effect_round(ctx);
  if (expires) expire_statuses(ctx);
  for (int round = 1; round < max_chain_rounds && !posted.empty(); ++round) run_effect_round(ctx);
  ctx.count_overflow(Pool::chains, std::ssize(posted));
  posted.clear();
}

}  // namespace riposte::sim
