#include "lab/bot.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/rolls.hpp"

namespace riposte::lab {
namespace {

constexpr double aim_tolerance_turns = 25.0 / 360;
/// The share of full speed at which it shuffles round to face a target that is already close.
constexpr double shuffle = 0.1;
constexpr double turn_radians = 2 * std::numbers::pi;

double metres_between(const wire::VisibleUnit& a, const wire::VisibleUnit& b) {
  return std::hypot(a.x - b.x, a.z - b.z) / wire::steps_per_metre;
}

const wire::VisibleUnit* nearest_enemy(const wire::VisibleWorld& world, const wire::Description& description,
                                       const wire::VisibleUnit& self) {
  const wire::VisibleUnit* nearest = nullptr;
  for (const wire::VisibleUnit& unit : world.units) {
    if (unit.team == self.team || unit.hp == 0 || description.unit_types.at(unit.type).kind == wire::UnitKind::prop)
      continue;
    if (nearest == nullptr || metres_between(self, unit) < metres_between(self, *nearest)) nearest = &unit;
  }
  return nearest;
}

void walk(wire::InputFrame& frame, double bearing, double pace) {
  frame.move_x = static_cast<std::int16_t>(std::lround(std::sin(bearing) * pace * wire::full_move));
  frame.move_z = static_cast<std::int16_t>(std::lround(std::cos(bearing) * pace * wire::full_move));
}

}  // namespace

wire::InputFrame Bot::think(const client::Session& session) {
  attack_in_ = std::max<std::int64_t>(0, attack_in_ - 1);
  const wire::VisibleUnit* self = session.own_unit();
  const wire::VisibleUnit* enemy =
      self != nullptr && self->hp > 0 ? nearest_enemy(session.world(), session.description(), *self) : nullptr;
  if (enemy == nullptr) return {};

  const std::vector<wire::UnitType>& types = session.description().unit_types;
  const std::vector<wire::Attack>& attacks = types[self->type].attacks;
  const float range = std::max(2 * types[self->type].radius,
                               attacks.empty() ? 0 : std::ranges::min(attacks, {}, &wire::Attack::range).range);
  const double bearing = std::atan2(enemy->x - self->x, enemy->z - self->z);
  const double off_aim = std::remainder(bearing / turn_radians - static_cast<double>(self->yaw) / wire::yaw_steps, 1);

  wire::InputFrame frame{.aim_yaw =
                             static_cast<std::uint16_t>(std::lround(bearing / turn_radians * wire::input_aim_steps))};
  if (metres_between(*self, *enemy) > range + types[enemy->type].radius) {
    walk(frame, bearing, 1);
  } else if (std::abs(off_aim) > aim_tolerance_turns) {
    walk(frame, bearing, shuffle);
  } else if (attack_in_ == 0 && !attacks.empty()) {
    RollStream rolls(seed_, self->id, 0, rolls_drawn_);
    const wire::Attack& attack = attacks[static_cast<std::size_t>(rolls.below(std::ssize(attacks)))];
    frame.pressed = 1U << attack.button;
    holding_ = attack.is_held ? frame.pressed : 0;
    const int quarter_second = session.welcome().tick_rate / 4 + 1;
    attack_in_ = quarter_second + rolls.below(quarter_second);
  }
  if (attack_in_ > 1) frame.held = holding_;
  return frame;
}

}  // namespace riposte::lab
