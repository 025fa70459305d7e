#include "sim/ai/controller.hpp"
#include "sim/ai/searches.hpp"

namespace riposte::sim {

/// Whether it is at the last of its run-up: at the edge of the ground, or at a wall.
bool AiController::must_jump(const Vec3& direction) const {
  const Body body = ctx_.body_of(unit_);
  const Vec3 next = unit_.position + direction * (unit_.attributes().stride * 2);
  const Vec3 raised = next + direction * (body.radius / 2) + Vec3{.y = body.step};
  return unit_.position.y - ctx_.collision.ground_under(next, {body.radius / 2}, body.step) > body.step ||
         !ctx_.collision.fits(raised, {body.radius, body.height - body.step});
}

/// True while it is on a link of its path, which takes all its controls.
bool AiController::cross_link() {
  if (ai_.crossing_left == 0) return false;
  const Body body = ctx_.body_of(unit_);
  const Vec3 way = ctx_.arena.on_plane(flat(ai_.landing - unit_.position));
  const Fixed above = unit_.position.y - ai_.landing.y;
  const bool is_there = ai_.crossing == Crossing::drop
                            ? above <= body.step / 2
                            : abs(above) <= body.step + millimetres(10) && within(way, body.radius * 2);
  if (ai_.crossing_left == 1 || (is_there && !unit_.airborne && !unit_.mantles)) {
    ai_.crossing = Crossing::walk;
    ai_.crossing_left = ai_.search_in = 0;
    ai_.detour = unit_.position;
    return false;
  }
  const Vec3 direction = normalized(way);
  // It slows over where it is to land, so as not to go past.
  steer(direction, share_of(length(way).raw, (unit_.attributes().stride + (unit_.airborne ? body.radius : zero)).raw));
  if (direction != Vec3{}) input_.aim_yaw = heading(direction);
  if (ai_.crossing == Crossing::drop) return true;

  const Transition* ledge =
      ctx_.state_of(unit_).find_input(bit_of(TriggerKind::ledge), [](const Transition&) { return true; });
  if (ai_.crossing == Crossing::mantle && ledge != nullptr) {
    input_.held |= ledge->conditions.holding;
    if (unit_.airborne || ledge->conditions.standing != Standing::air) return true;
  }
  const Transition* jump = jump_row_of(ctx_, unit_);
  if (jump != nullptr && !unit_.airborne && must_jump(direction)) input_.pressed |= 1U << jump->trigger.subject;
  return true;
}

}  // namespace riposte::sim
