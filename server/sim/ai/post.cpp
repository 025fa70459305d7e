#include "sim/ai/controller.hpp"

namespace riposte::sim {
namespace {

/// A summons keeps within about this gap of its master's body, and sets off again once it is half as far again.
constexpr Fixed heel = Fixed::whole(2);

/// It is content to get this near to a stop that it cannot stand on. Further off, it waits, since a door may open.
constexpr Fixed near_stop = Fixed::whole(3);

}  // namespace

/// It walks its route if it has one, or follows its master, or walks home if it has a leash, or else stays where it is.
void AiController::keep_post() {
  if (ai_.wait > 0) return;
  if (ai_.route == 0) {
    if (const Unit* master = ctx_.living(unit_.master)) return follow(*master);
    if (profile_.leash && !is_at(unit_.home)) head_for(unit_.home, profile_.walk_pace);
    return;
  }
  const std::vector<PatrolStop>& stops = ctx_.arena.routes[ai_.route - 1].stops;
  const PatrolStop& stop = stops[ai_.stop];
  const bool is_as_near_as_it_gets =
      ai_.has_no_path && ai_.search_in > 0 && within(flat(stop.position - unit_.position), near_stop);
  if (!is_at(stop.position) && !is_as_near_as_it_gets) return head_for(stop.position, profile_.walk_pace);
  ai_.has_no_path = false;
  ai_.wait = stop.pause;
  ai_.is_wary = false;
  ai_.stop = static_cast<std::uint32_t>((ai_.stop + 1) % stops.size());
  ai_.search_in = 0;
}

void AiController::follow(const Unit& master) {
  const Fixed gap = unit_.move_input != Vec3{} ? heel : heel * 3 / 2;
  const Vec3 waist{.y = ctx_.body_of(unit_).height / 2};
  const bool is_near =
      within(master.position - unit_.position, gap + ctx_.type_of(unit_).radius + ctx_.type_of(master).radius);
  if (!is_near || !ctx_.collision.is_clear(unit_.position + waist, master.position + waist, blocks_bodies))
    head_for(master.position, one);
}

void AiController::return_to_post() {
  if (ai_.wait > 0 && unit_.master == UnitId::none && !is_at(ai_.post)) return head_for(ai_.post, one);
  ai_.alertness = AiAlertness::calm;
  ai_.wait = 0;
}

}  // namespace riposte::sim
