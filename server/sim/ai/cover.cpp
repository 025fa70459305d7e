#include "sim/abilities/targeting.hpp"
#include "sim/ai/controller.hpp"
#include "sim/ai/searches.hpp"
#include "sim/combat/senses.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// How often it asks whether its cover still serves, and whether it could now get at its target.
constexpr Decimal rethink_seconds = Decimal::whole(1);

/// It looks for cover along so many straight walks, at so many places on each.
constexpr int cover_walks = 12;
constexpr int places_on_walk = 6;
constexpr Fixed cover_spacing = Fixed::whole(2);

}  // namespace

/// True while it hides. It begins to when an enemy that it can neither reach nor hit has just harmed it.
bool AiController::take_cover() {
  const Ticks rethink = ctx_.ticks(rethink_seconds);
  const bool is_under_fire = was_harmed_by(target_->id, 2 * rethink);
  const bool is_on_plan = ai_.plan == Plan::hide && ai_.plan_left > 1;
  if (!is_hiding()) {
    if (!ai_.has_no_path || !is_under_fire || (distance_ <= opening_attacks().closest_range && can_strike_from_here()))
      return false;
  } else if (is_on_plan) {
    if (!is_at(ai_.cover)) head_for(ai_.cover, one);
    return true;
  } else if (has_path_to(ctx_, unit_, target_->position)) {
    ai_.has_no_path = false;
    ai_.search_in = 0;
    ai_.cover = {};
    set_plan(Plan::none, 0);
    return false;
  }
  // A hair above the ground, so that cover at the origin is not taken for none.
  if (is_under_fire) ai_.cover = find_cover() + Vec3{.y = skin};
  ai_.search_in = 0;
  set_plan(Plan::hide, rethink + 1);
  return true;
}

/// The nearest place that its target cannot shoot at, or else the furthest from that.
Vec3 AiController::find_cover() const {
  const Body body = ctx_.body_of(unit_);
  const Vec3 eyes = eyes_of(ctx_, *target_);
  const auto is_hidden = [&](const Vec3& at) {
    const Vec3 aside = rotated(normalized(flat(at - eyes)), rotation(quarter_turn)) * body.radius;
    return std::ranges::none_of(std::array{aside, -aside}, [&](const Vec3& side) {
      return ctx_.collision.is_clear(eyes, in_reach(at + side + Vec3{.y = body.height}));
    });
  };
  if (is_hidden(unit_.position)) return unit_.position;
  std::array<Vec3, cover_walks> places{};
  places.fill(unit_.position);
  Vec3 furthest = unit_.position;
  for (int ring = 0; ring < places_on_walk; ++ring) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec3 way = rotated(-toward_, rotation(Angle{full_turn.raw * static_cast<std::int64_t>(i)} / cover_walks));
      Vec3 next = slide_move(ctx_.collision, places.at(i), way * cover_spacing, body, true);
      if (next.y - ctx_.collision.ground_under(next, {}) > body.step + body.radius) continue;
      if (is_hidden(next)) return next;
      places.at(i) = next;
      if (length_squared(next - eyes) > length_squared(furthest - eyes)) furthest = next;
    }
  }
  return furthest;
}

}  // namespace riposte::sim
