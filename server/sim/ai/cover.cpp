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

/// It gives up on getting to a vantage after this long.
constexpr Decimal vantage_seconds = Decimal::whole(4);

/// The nearest place that passes `test`, on straight walks from the unit of which the first goes `away`.
template <class Test>
std::optional<Vec3> find_on_walks(const TickContext& ctx, const Unit& unit, const Vec3& away, const Test& test) {
  const Body body = ctx.body_of(unit);
  std::array<Vec3, cover_walks> places{};
  places.fill(unit.position);
  for (int ring = 0; ring < places_on_walk; ++ring) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec3 way = rotated(away, rotation(Angle{full_turn.raw * static_cast<std::int64_t>(i)} / cover_walks));
      const Vec3 next = slide_move(ctx.collision, places.at(i), way * cover_spacing, body, true);
      if (next.y - ctx.collision.ground_under(next, {}) > body.step + body.radius) continue;
      if (test(next)) return next;
      places.at(i) = next;
    }
  }
  return std::nullopt;
}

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
  Vec3 furthest = unit_.position;
  const std::optional<Vec3> cover = find_on_walks(ctx_, unit_, -toward_, [&](const Vec3& place) {
    if (length_squared(place - eyes) > length_squared(furthest - eyes)) furthest = place;
    return is_hidden(place);
  });
  return cover.value_or(furthest);
}

/// From its chest, if it stood there, to its target's, with room for a shot.
bool AiController::has_line_from(const Vec3& place) const {
  constexpr Fixed clearance = millimetres(200);
  return !ctx_.collision.first_wall(chest_of(ctx_, unit_) + (place - unit_.position), chest_of(ctx_, *target_),
                                    clearance);
}

/// True while it goes to a place that it can shoot from. It looks for one when it can get no nearer, and has no line.
bool AiController::seek_vantage() {
  if (ai_.vantage == Vec3{}) {
    if (!ai_.has_no_path || !has_looked_ || !opening_attacks().are_all_shots || has_line_from(unit_.position))
      return false;
    const Fixed range = opening_attacks().closest_range;
    const std::optional<Vec3> place = find_on_walks(ctx_, unit_, -toward_, [&](const Vec3& each) {
      return within(flat(each - target_->position), range) && !is_beyond_leash(each) && has_line_from(each);
    });
    if (!place) return false;
    ai_.vantage = *place + Vec3{.y = skin};
    ai_.search_in = 0;
    set_plan(Plan::stand_off, ctx_.ticks(vantage_seconds));
  }
  if (ai_.plan == Plan::none || has_line_from(unit_.position)) {
    ai_.vantage = {};
    ai_.search_in = 0;
    set_plan(Plan::none, 0);
    return false;
  }
  // It knows where its target is, and has not lost it.
  ai_.unseen = std::min(ai_.unseen, 1);
  head_for(ai_.vantage, one);
  return true;
}

}  // namespace riposte::sim
