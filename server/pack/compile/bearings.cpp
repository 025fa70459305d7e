#include "pack/compile/bearings.hpp"

#include <algorithm>

#include "sim/movement/motion_curve.hpp"

namespace riposte::pack {
namespace {

/// A blade is tried at so many moments of its window, which leaves no gap in a whole turn.
constexpr std::int64_t blade_moments = 32;

/// No enemy's middle is nearer than this to the unit's own.
constexpr Fixed nearest_enemy = millimetres(500);

Vec3 travel_at(const sim::State& state, sim::StateTime time, const sim::Definitions& definitions) {
  Vec3 travel;
  for (const sim::Motion& motion : state.motions) {
    const sim::Window& window = motion.window;
    const Fixed share = time >= window.closes ? one : share_of(time - window.opens(), window.closes - window.opens());
    travel += sim::displacement_of(motion, share, definitions);
  }
  return travel;
}

}  // namespace

sim::Bearings bearings_of(const sim::Hitbox& hitbox, const sim::State& state, const sim::Definitions& definitions) {
  sim::Bearings bearings = 0;
  for (std::int64_t moment = 0; moment <= blade_moments; ++moment) {
    const sim::StateTime time =
        hitbox.window.opens() + (hitbox.window.closes - hitbox.window.opens()) * moment / blade_moments;
    const sim::Pose pose = definitions.tracks[hitbox.track].pose_at(time, state.ticks);
    const Rotation turned = rotation(sim::turned_by(state, time, definitions));
    const Vec3 travel = travel_at(state, time, definitions);
    for (std::int64_t quarters = 0; quarters <= 4; ++quarters) {
      const Vec3 point = flat(travel + rotated(pose.base + pose.direction * (pose.length * quarters / 4), turned));
      const Fixed distance = length(point);
      if (distance + hitbox.radius < nearest_enemy) continue;
      if (distance <= hitbox.radius) return ~sim::Bearings{0};
      bearings |= sim::bearings_round(
          heading(point),
          angle_of(hitbox.radius, root(product(distance, distance) - product(hitbox.radius, hitbox.radius))));
    }
  }
  // A hitbox that keeps within the unit's own body touches whatever is pressed against that.
  return bearings == 0 ? ~sim::Bearings{0} : bearings;
}

}  // namespace riposte::pack
