#include "pack/compile/bearings.hpp"

#include <algorithm>

#include "sim/movement/motion_curve.hpp"

namespace riposte::pack {
namespace {

/// A blade is tried at so many moments of its window, which leaves no gap in a whole turn.
constexpr std::int64_t blade_moments = 32;

/// No enemy's middle is nearer than this to the unit's own.
constexpr Fixed nearest_enemy = millimetres(500);

sim::Pose pose_at(const sim::Track& track, sim::StateTime time, Ticks ticks) {
  const auto time_of = [&](const sim::TrackKey& key) { return sim::to_state_time(key.time, ticks); };
  const auto next = std::ranges::upper_bound(track.keys, time, {}, time_of);
  const bool is_still = next == track.keys.begin() || next == track.keys.end();
  return track.arcs[static_cast<std::size_t>(next - track.keys.begin())].pose(
      is_still ? zero : share_of(time - time_of(next[-1]), time_of(*next) - time_of(next[-1])));
}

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
    const sim::Pose pose = pose_at(definitions.tracks[hitbox.track], time, state.ticks);
    const Vec3 base = pose.base + travel_at(state, time, definitions);
    for (std::int64_t quarters = 0; quarters <= 4; ++quarters) {
      const Vec3 point = flat(base + pose.direction * (pose.length * quarters / 4));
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
