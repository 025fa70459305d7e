#include "sim/ai.hpp"

#include "sim/machine.hpp"

namespace riposte::sim {
namespace {

constexpr Fixed sight = Fixed::whole(30);
constexpr Decimal seconds_between_looks{5'000};
/// It waits this long after starting an attack, and up to as long again.
constexpr Decimal seconds_between_attacks{9'000};
/// It stands inside its reach by this share, so that a step back does not save its target.
constexpr Fixed closeness = Fixed::ratio(3, 4);
constexpr Angle aim_tolerance = Angle::degrees(20);
/// The share of full speed at which it shuffles round to face a target that is already close.
constexpr Fixed shuffle = Fixed::ratio(1, 10);

/// The shortest reach among the attacks that start from its first state: from there, any of them lands.
Fixed fighting_reach(const Turn& turn, const Unit& unit) {
  std::optional<Fixed> shortest;
  for (const Transition& row : turn.definitions.states[turn.type_of(unit).initial].inputs) {
    if (const State* attack = attack_by(row, turn.type_of(unit), turn.definitions)) {
      shortest = std::min(shortest.value_or(attack->reach), attack->reach);
    }
  }
  return shortest.value_or(turn.type_of(unit).radius * 2);
}

/// One of the attacks that it could begin on this tick, or no button.
Buttons pick_attack(const Turn& turn, Unit& unit) {
  const std::vector<Transition>& rows = turn.state_of(unit).inputs;
  const Span span = next_span(turn, unit);
  Buttons choices = 0;
  for (const Transition& row : rows) {
    if (attack_by(row, turn.type_of(unit), turn.definitions) != nullptr && can_take(turn, unit, row, rows, span)) {
      choices |= 1U << row.trigger.button;
    }
  }
  if (choices == 0) return 0;
  for (auto skip = turn.world.rolls(unit, RollKind::ai).below(std::popcount(choices)); skip > 0; --skip) {
    choices &= choices - 1;
  }
  return 1U << std::countr_zero(choices);
}

Input walk(const Vec3& direction) {
  return {.move_x = static_cast<std::int32_t>(direction.x.to_decimal().raw),
          .move_z = static_cast<std::int32_t>(direction.z.to_decimal().raw)};
}

}  // namespace

UnitId Onlooker::nearest_enemy(const Unit& unit, Fixed reach) {
  if (!grid_is_fresh_) turn_.scratch.grid.rebuild(turn_.world.units);
  grid_is_fresh_ = true;
  // A short search first keeps the cost low in a crowd.
  for (const Fixed range : {reach / 6, reach}) {
    std::pair nearest{product(range, range) + 1, UnitId::none};
    turn_.scratch.grid.for_each_near(unit.position, range, [&](std::size_t place) {
      const Unit& other = turn_.world.units[place];
      if (other.team == unit.team) return;
      nearest = std::min(nearest, {length_squared(other.position - unit.position), other.id});
    });
    if (nearest.second != UnitId::none) return nearest.second;
  }
  return UnitId::none;
}

Input think(const Turn& turn, Onlooker& onlooker, Unit& unit) {
  Mind& mind = unit.mind;
  const int tick_rate = turn.definitions.tick_rate;
  if (mind.attack_in > 0) --mind.attack_in;
  if (mind.look_in == 0 || --mind.look_in == 0) {
    mind.target = onlooker.nearest_enemy(unit, sight);
    mind.look_in = to_ticks(seconds_between_looks, tick_rate);
  }
  const Unit* target = turn.world.find(mind.target);
  if (target == nullptr || !target->alive()) return {};

  const Vec3 toward = flat(target->position - unit.position);
  const Fixed reach = fighting_reach(turn, unit) + turn.type_of(*target).radius;
  if (!within(toward, reach * closeness)) return walk(normalized(toward));
  if (turn.state_of(unit).turn > Angle{} && toward != Vec3{} &&
      abs(turn_between(unit.yaw, heading(toward))) > aim_tolerance) {
    return walk(normalized(toward) * shuffle);
  }
  if (mind.attack_in > 0) return {};
  const Buttons attack = pick_attack(turn, unit);
  if (attack != 0) {
    const Ticks pause = to_ticks(seconds_between_attacks, tick_rate);
    mind.attack_in = pause + static_cast<Ticks>(turn.world.rolls(unit, RollKind::ai).below(pause));
  }
  return {.pressed = attack};
}

}  // namespace riposte::sim
