#include "sim/effects/effects.hpp"

namespace riposte::sim {
namespace {

/// The source rolls, or the target if the source has left the match. A certainty takes no roll.
bool befalls(const Turn& turn, const Delivery& delivery, Decimal chance) {
  if (chance == Decimal::whole(100)) return true;
  Unit* roller = turn.world.find(delivery.source.unit);
  if (roller == nullptr) roller = turn.world.find(delivery.target);
  return roller != nullptr && turn.world.rolls(*roller, RollKind::effect).chance(chance);
}

}  // namespace

void post(const Turn& turn, Delivery delivery) {
  if (delivery.effect == EffectIndex::none || delivery.target == UnitId::none) return;
  if (!delivery.is_pulse && !befalls(turn, delivery, turn.definitions.effects[delivery.effect].chance)) return;
  std::vector<Delivery>& posted = turn.scratch.posted;
  if (posted.size() == max_round_effects) return turn.lose(Pool::chains);
  delivery.turn = static_cast<std::uint32_t>(posted.size());
  posted.push_back(delivery);
}

void post_links(const Turn& turn, std::span<const Link> links, Occasion on, UnitId self, const Delivery& delivery) {
  for (const Link& link : links) {
    if (link.on != on) continue;
    Delivery linked = delivery;
    linked.effect = link.effect;
    if (link.to == Recipient::self) linked.target = self;
    if (befalls(turn, linked, link.chance)) post(turn, linked);
  }
}

void set_off(const Turn& turn, const Unit& bearer, Occasion on, UnitId other, std::int64_t damage) {
  if (bearer.statuses.empty()) return;
  const Delivery delivery = delivery_from(turn, bearer, other, EffectIndex::none, as_basis(damage));
  for (const Status& status : bearer.statuses)
    post_links(turn, turn.definitions.effects[status.effect].triggers, on, bearer.id, delivery);
}

void set_off_for_attacker(const Turn& turn, Occasion on, const Delivery& delivery) {
  const Source& source = delivery.source;
  post_links(turn, turn.definitions.skills[source.skill].effects, on, source.unit, delivery);
  if (const Unit* attacker = turn.world.find(source.unit))
    set_off(turn, *attacker, on, delivery.target, delivery.basis);
}

}  // namespace riposte::sim
