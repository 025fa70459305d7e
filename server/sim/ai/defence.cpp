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

void warn_of_missiles(const TickContext& ctx) {
  const auto defends = [](const AiProfile& ai) { return ai.guard.raw + ai.dodge.raw > 0; };
  if (ctx.world.projectiles.empty() || std::ranges::none_of(ctx.definitions.ais, defends)) return;
  for (const Projectile& missile : ctx.world.projectiles) {
    const ProjectileType& type = type_of(ctx, missile);
    if (type.kind != ProjectileKind::missile || type.harmless || !is_under_way(missile.stage) || missile.speed == zero)
      continue;
    const Vec3 way = missile.heading * std::min(missile.speed * Fixed::from(warning_seconds), Fixed::whole(50));
    find_path_hits(ctx, missile, missile.position, missile.position + way, one, one);
    if (ctx.scratch.path_hits.empty()) continue;
    const PathHit& first = ctx.scratch.path_hits.front();
    const auto ticks =
        static_cast<Ticks>((length(way) * first.share / missile.speed * ctx.definitions.tick_rate).raw / Fixed::unit);
    UnitScratch& unit_scratch = ctx.scratch.units[first.place];
    if (unit_scratch.incoming != EntityId::none && unit_scratch.incoming_in <= ticks) continue;
    unit_scratch.incoming = missile.id;
    unit_scratch.incoming_in = ticks;
  }
}

/// The machine of its target's that has a blade still to come, and near enough. Null if there is none.
const Machine* AiController::threat() const {
  for (const Machine& machine : machines_of(*target_)) {
    const State& state = ctx_.state_of(machine);
    const Fixed reach = state.reach + ctx_.type_of(unit_).radius + threat_margin;
    if (time_to_strike(machine, state) && within(target_->position - unit_.position, reach)) return &machine;
  }
  return nullptr;
}

/// True if it has attacked.
bool AiController::choose_answer(bool may_trade) {
  const std::int64_t drawn = roll(Decimal::whole(100).raw);
  if (drawn < profile_.guard.raw) {
    if (is_allowed(AiPermission::guard)) set_plan(Plan::guard, ctx_.ticks(attack_token_seconds));
    return false;
  }
  if (drawn < profile_.guard.raw + profile_.dodge.raw) {
    if (is_allowed(AiPermission::dodge)) set_plan(Plan::dodge, ctx_.ticks(attack_token_seconds));
    return false;
  }
  return may_trade && drawn < profile_.guard.raw + profile_.dodge.raw + profile_.trade.raw &&
         is_allowed(AiPermission::trade) && has_attack_token() && try_attack();
}

/// It chooses once for each blade of its target's and for each missile, when its reaction delay has passed. True while
/// it is defending.
bool AiController::answer_threat() {
  const Machine* blade = threat();
  const UnitScratch& unit_scratch = ctx_.scratch_of(unit_);
  const Ticks lead = ctx_.ticks(dodge_lead_seconds);
  bool is_imminent = unit_scratch.incoming_in <= lead;
  if (blade != nullptr) {
    const State& attack = ctx_.state_of(*blade);
    const StateTime speed = speed_in(target_->attributes(), attack);
    is_imminent = time_to_strike(*blade, attack) <= speed * lead;
    if (blade->time >= speed * profile_.reaction && std::exchange(ai_.answered, entry_of(*blade)) != entry_of(*blade) &&
        choose_answer(true)) {
      return true;
    }
  } else if (unit_scratch.incoming != EntityId::none) {
    const Ticks age = std::ranges::lower_bound(ctx_.world.projectiles, unit_scratch.incoming, {}, &Projectile::id)->age;
    if (age >= profile_.reaction && std::exchange(ai_.evaded, unit_scratch.incoming) != unit_scratch.incoming)
      choose_answer(false);
  } else if (ai_.plan == Plan::guard || ai_.plan == Plan::dodge) {
    set_plan(Plan::none, 0);
  }
  if (ai_.plan == Plan::guard) {
    input_.held |= profile_.guard_button;
    return true;
  }
  if (ai_.plan != Plan::dodge) return false;
  if (is_imminent) dodge();
  return true;
}

/// Back and to one side, unless that could carry it to its death, whether or not the state turns it first.
void AiController::dodge() {
  set_plan(Plan::none, 0);
  const Vec3 away = ctx_.arena.on_plane(rotated(toward_, rotation(Angle::degrees(roll(2) == 0 ? 120 : -120))));
  const Transition* row = row_for(profile_.dodge_button);
  const Vec3 root_motion = row != nullptr && row->target ? ctx_.definitions.states[*row->target].root_motion : Vec3{};
  if (!is_safe(rotated(root_motion, rotation(heading(away)))) || !is_safe(rotated(root_motion, rotation(unit_.yaw))))
    return;
  walk(away, one);
  input_.pressed |= profile_.dodge_button;
}

}  // namespace riposte::sim
