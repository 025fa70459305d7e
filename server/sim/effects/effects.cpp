#include "sim/effects/effects.hpp"

#include <utility>

#include "sim/abilities/skill_use.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/combat/stances.hpp"
#include "sim/items/inventory.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// One unit's part in a round. It changes no other unit but for its figures and rolls.
class Receiver {
 public:
  Receiver(const Turn& turn, Unit& unit) : turn_(turn), unit_(unit) {}

  void receive(const Delivery& delivery) {
    const Effect& effect = turn_.definitions.effects[delivery.effect];
    // The dead can still cast, so that a death or a kill can set off a blast.
    if (!unit_.alive() && (effect.action != Action::cast || effect.lasts())) return;
    if (delivery.is_pulse) return act(effect, delivery);
    if (!admits(effect, delivery)) return;
    end_statuses(turn_, unit_, Parting::cleansed, [&](const Status& status) {
      return (turn_.definitions.effects[status.effect].tags & effect.cleanses) != 0;
    });
    if (effect.lasts() && !add_status(turn_, unit_, delivery)) return;
    if (effect.period == 0) act(effect, delivery);

    Delivery onward = delivery;
    onward.target = delivery.source.unit;
    if (effect.action == Action::damage) onward.basis = as_basis(delivery.amount.whole_part());
    post_links(turn_, effect.triggers, Occasion::apply, unit_.id, onward);
  }

  /// The round's damage is taken all at once, and the greatest gets the kill.
  void settle() {
    if (worst_ == nullptr) return;
    take_damage(turn_, unit_, damage_);
    if (!unit_.alive()) return die(turn_, unit_, worst_->source, is_in_front(unit_, worst_->origin));
    credit_fall(turn_, unit_, worst_->source.unit);
    if (unit_.mind.ai != AiIndex::none && !worst_->is_pulse) unit_.mind.provoker = worst_->source.unit;
  }

 private:
  void report(EventKind kind, const Delivery& delivery, std::int64_t amount) const {
    turn_.emit({.kind = kind,
                .unit = delivery.source.unit,
                .other = unit_.id,
                .subject = number(delivery.effect),
                .amount = amount});
  }

  bool admits(const Effect& effect, const Delivery& delivery) const {
    if ((effect.tags & unit_.traits.immune) == 0) return effect.wants.passes(turn_.tags_of(unit_));
    report(EventKind::immune, delivery, 0);
    return false;
  }

  void act(const Effect& effect, const Delivery& delivery) {
    const auto points = static_cast<std::int32_t>(delivery.amount.whole_part());
    const Fixed metres = std::clamp(Fixed::from(delivery.amount), -most_displacement, most_displacement);
    switch (effect.action) {
      case Action::none:
      case Action::shield: break;
      case Action::level: return raise_level(points);
      case Action::give:
        give(turn_, unit_,
             {.item = effect.item, .count = points, .loaded = turn_.definitions.items[effect.item].magazine});
        break;
      case Action::resource: return supply(effect.resource, delivery.amount);
      case Action::heal: return heal(delivery, points);
      case Action::blink: return blink(delivery.aim, metres);
      case Action::push: return push(delivery, metres, effect.time);
      case Action::lift:
        unit_.airborne = unit_.airborne || metres > zero;
        unit_.rise = unit_.airborne ? metres : zero;
        return credit_fall(turn_, unit_, delivery.source.unit);
      case Action::summon: return turn_.scratch.summonses.push_back(delivery);
      case Action::cast:
        return turn_.scratch.casts.push_back(
            {turn_.place_of(unit_), source_of(unit_, turn_.definitions, effect.skill, unit_.level())});
      case Action::damage: return wound(delivery, points);
    }
  }

  /// It gains whatever that adds to its greatest hp.
  void raise_level(std::int32_t by) {
    const std::int32_t gained = std::clamp(unit_.levels_gained + by, 0, max_level - 1);
    if (std::exchange(unit_.levels_gained, gained) == gained) return;
    const std::int32_t most_hp = unit_.attributes().hp;
    refit(turn_, unit_);
    unit_.hp += std::max(0, unit_.attributes().hp - most_hp);
    turn_.emit({.kind = EventKind::level, .unit = unit_.id, .amount = unit_.level()});
  }

  void supply(ResourceIndex resource, Decimal amount) {
    const Decimal change = change_resource(turn_, unit_, resource, amount);
    if (change.raw != 0)
      turn_.emit({.kind = EventKind::resource, .unit = unit_.id, .subject = number(resource), .amount = change.raw});
  }

  void heal(const Delivery& delivery, std::int32_t points) {
    const std::int32_t healed = std::min(points, unit_.attributes().hp - unit_.hp);
    unit_.hp += healed;
    if (healed > 0) report(EventKind::heal, delivery, healed);
  }

  /// It goes as a walk would, but all at once: walls stop it, and units do not.
  void blink(const Aim& aim, Fixed metres) {
    const Vec3 way = aim.is_at_point ? limited(flat(aim.point - unit_.position), abs(metres))
                                     : normalized(flat(aim.direction)) * metres;
    const Body body = turn_.body_of(unit_);
    unit_.position = slide(turn_.arena, unit_.position, way, body, !unit_.airborne);
    if (unit_.position.y > turn_.arena.ground_under(unit_.position, body) + contact_slack) unit_.airborne = true;
    turn_.footing_of(unit_).path.from = turn_.footing_of(unit_).path.to = unit_.position;
    turn_.footing_of(unit_).blinked = true;
    turn_.scratch.grid_is_fresh = false;
  }

  /// It adds to what is still to come of any other. A pull stops at its origin.
  void push(const Delivery& delivery, Fixed metres, Ticks ticks) {
    const Vec3 offset = flat(unit_.position - delivery.origin);
    Vec3 way = normalized(offset == Vec3{} ? flat(delivery.aim.direction) : offset) * metres;
    if (metres < zero && offset != Vec3{}) way = limited(-offset, -metres);
    unit_.shove = limited(unit_.shove + way, most_displacement);
    unit_.shove_left = std::max({1, ticks, unit_.shove_left});
    credit_fall(turn_, unit_, delivery.source.unit);
  }

  void wound(const Delivery& delivery, std::int32_t points) {
    if (points == 0) return;
    report(EventKind::damage, delivery, points);
    count_damage_dealt(turn_, delivery.source.unit, unit_, points);
    damage_ += points;
    if (worst_ == nullptr || delivery.amount > worst_->amount) worst_ = &delivery;
    if (!delivery.is_pulse && delivery.source.unit != unit_.id)
      set_off(turn_, unit_, Occasion::struck, delivery.source.unit, points);
  }

  const Turn& turn_;
  Unit& unit_;
  std::int64_t damage_ = 0;
  const Delivery* worst_ = nullptr;
};

void run_round(const Turn& turn) {
  std::vector<Delivery>& round = turn.scratch.round;
  round.clear();
  round.swap(turn.scratch.posted);
  std::erase_if(round, [&](const Delivery& delivery) { return turn.world.find(delivery.target) == nullptr; });
  for (Delivery& delivery : round) {
    if (!delivery.is_pulse) delivery.amount = amount_of(turn, delivery, *turn.world.find(delivery.target));
  }
  std::ranges::sort(round, {}, [&](const Delivery& d) {
    const Effect& effect = turn.definitions.effects[d.effect];
    return std::tuple{d.target, effect.immune == 0, effect.action, d.effect, turn.world.lot(d.source.unit), d.turn};
  });
  for (auto next = round.begin(); next != round.end();) {
    Unit& unit = *turn.world.find(next->target);
    Receiver receiver(turn, unit);
    for (; next != round.end() && next->target == unit.id; ++next) receiver.receive(*next);
    receiver.settle();
  }
  bury(turn);
  cast_all(turn);
}

}  // namespace

Decimal amount_of(const Turn& turn, const Delivery& delivery, const Unit& target) {
  const Effect& effect = turn.definitions.effects[delivery.effect];
  const Source& source = delivery.source;
  const Attributes& attributes = target.attributes();
  constexpr Wide scale = Decimal::scale;
  // In hundred-millionths, so that each term is exact.
  Wide sum = effect.amount.raw * scale + Wide{source.phy_atk.raw} * effect.phy_scale.raw +
             Wide{source.magic_atk.raw} * effect.magic_scale.raw + scale * attributes.hp * effect.hp_scale.raw +
             scale * delivery.basis * effect.damage_share.raw;
  if (effect.armour != Armour::none)
    sum -= scale * (effect.armour == Armour::physical ? attributes.phy_def : attributes.magic_def).raw;
  const bool is_points =
      effect.action == Action::damage || effect.action == Action::heal || effect.action == Action::shield;
  sum *= is_points || effect.action == Action::resource ? source.power.raw : scale;
  constexpr Wide most = Wide{Decimal::whole(most_points).raw};
  return {static_cast<std::int64_t>(std::clamp<Wide>(sum / (scale * scale), is_points ? 0 : -most, most))};
}

void apply_effects(const Turn& turn, bool expires) {
  std::vector<Delivery>& posted = turn.scratch.posted;
  if (!turn.is_live) posted.clear();
  if (!posted.empty()) run_round(turn);
  if (expires) expire_statuses(turn);
  for (int round = 1; round < max_chain_rounds && !posted.empty(); ++round) run_round(turn);
  turn.lose(Pool::chains, std::ssize(posted));
  posted.clear();
}

}  // namespace riposte::sim
