#include <utility>

#include "sim/ai/controller.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// It dodges this long before a hitbox opens or a missile arrives.
constexpr Decimal dodge_lead_seconds{1'500};
/// It answers an attack that starts this much beyond its reach, since the attacker may close in.
constexpr Fixed threat_margin = millimetres(500);
/// It notices a missile that is this long from reaching it.
constexpr Decimal warning_seconds{4'000};

/// The state time until the next of its hitboxes opens: 0 if one is open, and nothing if all have closed.
std::optional<StateTime> time_to_strike(const Machine& machine, const State& state) {
  std::optional<StateTime> soonest;
  for (const Hitbox& hitbox : state.hitboxes) {
    if (hitbox.window.span.last < machine.time) continue;
    const StateTime until = std::max<StateTime>(0, hitbox.window.opens() - machine.time);
    soonest = std::min(soonest.value_or(until), until);
  }
  return soonest;
}

}  // namespace

void warn_of_missiles(const Turn& turn) {
  const auto defends = [](const AiProfile& ai) { return ai.guard.raw + ai.dodge.raw > 0; };
  if (turn.world.projectiles.empty() || std::ranges::none_of(turn.definitions.ais, defends)) return;
  for (const Projectile& missile : turn.world.projectiles) {
    const ProjectileType& type = type_of(turn, missile);
    if (type.kind != ProjectileKind::missile || type.harmless || !is_under_way(missile.stage) || missile.speed == zero)
      continue;
    const Vec3 way = missile.heading * std::min(missile.speed * Fixed::from(warning_seconds), Fixed::whole(50));
    find_brushes(turn, missile, missile.position, missile.position + way, one, one);
    if (turn.scratch.brushes.empty()) continue;
    const Brush& first = turn.scratch.brushes.front();
    const auto ticks =
        static_cast<Ticks>((length(way) * first.share / missile.speed * turn.definitions.tick_rate).raw / Fixed::unit);
    Footing& footing = turn.scratch.footings[first.place];
    if (footing.incoming != ThingId::none && footing.incoming_in <= ticks) continue;
    footing.incoming = missile.id;
    footing.incoming_in = ticks;
  }
}

/// The machine of its target's that has a blade still to come, and near enough. Null if there is none.
const Machine* Thinker::threat() const {
  for (const Machine& machine : machines_of(*target_)) {
    const State& state = turn_.state_of(machine);
    const Fixed reach = state.reach + turn_.type_of(unit_).radius + threat_margin;
    if (time_to_strike(machine, state) && within(target_->position - unit_.position, reach)) return &machine;
  }
  return nullptr;
}

/// True if it has attacked.
bool Thinker::choose_answer(bool may_trade) {
  const std::int64_t drawn = roll(Decimal::whole(100).raw);
  if (drawn < ai_.guard.raw) {
    if (is_allowed(Licence::guard)) set_plan(Plan::guard, turn_.ticks(turn_seconds));
    return false;
  }
  if (drawn < ai_.guard.raw + ai_.dodge.raw) {
    if (is_allowed(Licence::dodge)) set_plan(Plan::dodge, turn_.ticks(turn_seconds));
    return false;
  }
  return may_trade && drawn < ai_.guard.raw + ai_.dodge.raw + ai_.trade.raw && is_allowed(Licence::trade) &&
         has_turn() && try_attack();
}

/// It chooses once for each blade of its target's and for each missile, when its reaction delay has passed. True while
/// it is defending.
bool Thinker::answer_threat() {
  const Machine* blade = threat();
  const Footing& footing = turn_.footing_of(unit_);
  const Ticks lead = turn_.ticks(dodge_lead_seconds);
  bool is_imminent = footing.incoming_in <= lead;
  if (blade != nullptr) {
    const State& attack = turn_.state_of(*blade);
    const StateTime speed = speed_in(target_->attributes(), attack);
    is_imminent = time_to_strike(*blade, attack) <= speed * lead;
    if (blade->time >= speed * ai_.reaction && std::exchange(mind_.answered, entry_of(*blade)) != entry_of(*blade) &&
        choose_answer(true)) {
      return true;
    }
  } else if (footing.incoming != ThingId::none) {
    const Ticks age = std::ranges::lower_bound(turn_.world.projectiles, footing.incoming, {}, &Projectile::id)->age;
    if (age >= ai_.reaction && std::exchange(mind_.evaded, footing.incoming) != footing.incoming) choose_answer(false);
  } else if (mind_.plan == Plan::guard || mind_.plan == Plan::dodge) {
    set_plan(Plan::none, 0);
  }
  if (mind_.plan == Plan::guard) {
    input_.held |= ai_.guard_button;
    return true;
  }
  if (mind_.plan != Plan::dodge) return false;
  if (is_imminent) dodge();
  return true;
}

/// Back and to one side, unless that could carry it to its death, whether or not the state turns it first.
void Thinker::dodge() {
  set_plan(Plan::none, 0);
  const Vec3 away = turn_.arena.on_plane(rotated(toward_, rotation(Angle::degrees(roll(2) == 0 ? 120 : -120))));
  const Transition* row = row_for(ai_.dodge_button);
  const Vec3 carry = row != nullptr && row->target ? turn_.definitions.states[*row->target].carry : Vec3{};
  if (!is_safe(rotated(carry, rotation(heading(away)))) || !is_safe(rotated(carry, rotation(unit_.yaw)))) return;
  walk(away, one);
  input_.pressed |= ai_.dodge_button;
}

}  // namespace riposte::sim
