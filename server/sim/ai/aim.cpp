#include "sim/abilities/targeting.hpp"
#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {
namespace {

/// It never allows for more seconds of a shot's flight.
constexpr Fixed longest_flight = Fixed::whole(3);

/// It tries this long to get an ally out of its line of fire, if the shot would do that ally no harm.
constexpr Decimal hold_fire_seconds = Decimal::whole(1);

/// In seconds.
Fixed flight_time(const TickContext& ctx, const ProjectileType& type, const Vec3& from, const Vec3& to) {
  if (type.kind != ProjectileKind::missile) return zero;
  const Fixed across = length(flat(to - from));
  const Fixed level = across < millimetres(100) ? one : length(flat(direction_to_hit(ctx, type, from, to)));
  const Fixed way = across < millimetres(100) ? length(to - from) : across;
  const auto time_at = [&](Fixed speed) {
    return longest_flight * share_of(way.raw, (speed * level * longest_flight).raw);
  };
  Fixed time = time_at(std::max(type.speed, millimetres(1)));
  for (int i = 0; i < 3 && type.acceleration != zero; ++i) {
    const Fixed last = std::clamp(type.speed + type.acceleration * time * ctx.definitions.tick_rate, millimetres(1),
                                  std::max({type.speed, type.max_speed, millimetres(1)}));
    time = time_at((type.speed + last) / 2);
  }
  return time;
}

/// Whether its first shot travels from the unit, so that walls and allies can be in the way.
bool is_fired(const TickContext& ctx, const Skill& skill) {
  return !skill.shots.empty() && skill.shots.front().origin == ShotOrigin::unit &&
         !ctx.definitions.projectiles[skill.shots.front().projectile].is_area();
}

}  // namespace

/// The skill that it is about to begin by a press, or else one that it is in the middle of.
SkillIndex AiController::skill_at_hand() const {
  if (const Transition* row = row_for(input_.pressed | input_.held); row != nullptr && row->target) {
    if (const SlottedSkill* slotted = skill_in(unit_, ctx_.definitions.states[*row->target].slot))
      return slotted->skill;
  }
  return attack_ == nullptr ? SkillIndex::none : attack_->use.skill;
}

Vec3 AiController::muzzle_for(const Skill& skill, const Vec3& point) const {
  return muzzle_of(ctx_, unit_, skill.shots.front(), heading(point - unit_.position));
}

/// How far its target will have gone when a shot that is released on this tick gets there.
Vec3 AiController::lead_for(const Skill& skill) const {
  if (drift_ == Vec3{} || skill.shots.empty()) return {};
  if (last_lead_.first == &skill) return last_lead_.second;
  const Shot& shot = skill.shots.front();
  const ProjectileType& type = ctx_.definitions.projectiles[shot.projectile];
  const int tick_rate = ctx_.definitions.tick_rate;
  const Vec3 chest = chest_of(ctx_, *target_);
  const Vec3 own_chest = chest_of(ctx_, unit_);
  Vec3 lead;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = shot.origin == ShotOrigin::point ? target_->position + lead + shot.offset : own_chest;
    const Fixed ticks = flight_time(ctx_, type, from, chest + lead) * tick_rate + Fixed::whole(type.delay) + one / 2;
    lead = drift_ * std::min(ticks, longest_flight * tick_rate);
  }
  // A target that walks keeps to the ground.
  if (!target_->airborne && ctx_.arena.has_obstacles()) {
    const Fixed most = length(lead) + ctx_.type_of(*target_).step_height;
    const Fixed rise =
        ctx_.collision.footing_under(in_reach(target_->position + lead), {}, most / 2) - target_->position.y;
    if (abs(rise) <= most) lead.y = rise;
  }
  last_lead_ = {&skill, lead};
  return lead;
}

/// A lob is tried as a few straight lines.
bool AiController::is_shot_clear(const Skill& skill, const Vec3& point) const {
  const ProjectileType& type = ctx_.definitions.projectiles[skill.shots.front().projectile];
  const Vec3 muzzle = muzzle_for(skill, point);
  const Fixed time = type.gravity == zero ? zero : flight_time(ctx_, type, muzzle, point);
  const Fixed bulge = type.gravity * ctx_.definitions.tick_rate * time * time / 2;
  const Fixed whole = length(point - muzzle);
  const Fixed reached = share_of((whole - ctx_.type_of(*target_).radius).raw, whole.raw);
  const int lines = bulge > millimetres(100) ? 4 : 1;
  Vec3 from = muzzle;
  for (int i = 1; i <= lines; ++i) {
    const Fixed share = reached * i / lines;
    const Vec3 to = in_reach(lerp(muzzle, point, share) + Vec3{.y = bulge * share * (one - share)});
    if (ctx_.collision.first_wall(std::exchange(from, to), to, type.radius)) return false;
  }
  return true;
}

std::optional<Vec3> AiController::aim_point(const Skill& skill) const {
  if (last_aim_point_.first != &skill) last_aim_point_ = {&skill, find_aim_point(skill)};
  return last_aim_point_.second;
}

/// The chest of its target, or else whichever end of that shows. Nothing if walls would stop the skill.
std::optional<Vec3> AiController::find_aim_point(const Skill& skill) const {
  const bool is_by_input = skill.targeting >= Targeting::aim && skill.targeting <= Targeting::point;
  const Vec3 feet = in_reach(target_->position + (is_by_input ? lead_for(skill) : Vec3{}));
  const Fixed height = ctx_.body_of(*target_).height;
  if (skill.targeting == Targeting::ground) {
    const bool is_seen = ctx_.collision.is_clear(eyes_of(ctx_, unit_), feet + Vec3{.y = millimetres(100)});
    return is_seen ? std::optional(feet) : std::nullopt;
  }
  for (const Fixed up : {height * 2 / 3, height * 9 / 10, height / 3}) {
    const Vec3 point = feet + Vec3{.y = up};
    if (!ctx_.arena.has_obstacles() || !is_fired(ctx_, skill) || is_shot_clear(skill, point)) return point;
    if (!is_by_input) break;
  }
  return std::nullopt;
}

/// The nearest.
const Unit* AiController::ally_in_line(const Skill& skill, const Vec3& point) const {
  if (!is_fired(ctx_, skill) || skill.targeting == Targeting::ground) return nullptr;
  const Vec3 chest = chest_of(ctx_, unit_);
  const Capsule line{chest, point, ctx_.definitions.projectiles[skill.shots.front().projectile].radius};
  const Unit* nearest = nullptr;
  std::pair<Fixed, std::uint64_t> least;
  ctx_.for_each_body_near(
      lerp(chest, point, one / 2), length(flat(point - chest)) / 2 + line.radius, [&](const Unit& other) {
        if (other.team != unit_.team || &other == &unit_ || exact_dot(other.position - unit_.position, toward_) <= 0)
          return;
        const std::optional<Fixed> share = first_touch(line, ctx_.capsule_of(other));
        const std::pair place{share.value_or(one), ctx_.world.tie_break(other.id)};
        if (!share || (nearest != nullptr && place >= least)) return;
        nearest = &other;
        least = place;
      });
  return nearest;
}

/// If not, it notes what is in the way.
bool AiController::may_shoot(const Skill& skill) {
  const std::optional<Vec3> point = aim_point(skill);
  is_shot_walled_ |= !point;
  if (!point) return false;
  const bool would_harm = ctx_.world.friendly_fire || ctx_.mode.friendly_fire;
  if (!would_harm && ai_.held_fire >= ctx_.ticks(hold_fire_seconds)) return true;
  const Unit* ally = ally_in_line(skill, *point);
  if (ally != nullptr && std::exchange(ally_in_line_, ally) == nullptr)
    ai_.held_fire = std::min(ai_.held_fire + 1, ctx_.ticks(hold_fire_seconds));
  return ally == nullptr;
}

/// It allows for gravity, for cover, and by its `lead` for its target's movement.
void AiController::take_aim() {
  const Skill& skill = ctx_.definitions.skills[skill_at_hand()];
  input_.cursor = {};
  if (skill.targeting == Targeting::chosen) input_.cursor.unit = target_->id;
  if (skill.targeting == Targeting::point)
    input_.cursor = {in_thousandths<std::int32_t>(in_reach(target_->position + lead_for(skill))), true};
  const bool is_at_ground = skill.targeting == Targeting::ground;
  if (!is_at_ground && (skill.targeting != Targeting::aim || skill.shots.empty())) return;
  const Vec3 point = aim_point(skill).value_or(is_at_ground ? target_->position : chest_of(ctx_, *target_));
  const Vec3 direction = is_at_ground
                             ? point - eyes_of(ctx_, unit_)
                             : direction_to_hit(ctx_, ctx_.definitions.projectiles[skill.shots.front().projectile],
                                                muzzle_for(skill, point), point);
  if (flat(direction) == Vec3{}) return;
  input_.aim_yaw = heading(direction);
  input_.aim_pitch = pitch_of(direction);
}

}  // namespace riposte::sim
