#include "study/reach.hpp"

#include "sim/movement/motion_curve.hpp"

namespace riposte::study {
namespace {

/// Moments of a window that are tried, besides the track's own keys.
constexpr std::int64_t samples = 256;

Vec3 carried_by(const sim::Definitions& definitions, const sim::State& state, sim::StateTime time) {
  Vec3 way;
  for (const sim::Motion& motion : state.motions) {
    const sim::Window& window = motion.window;
    if (time < window.opens()) continue;
    const Fixed share = time >= window.closes ? one : share_of(time - window.opens(), window.closes - window.opens());
    way += sim::displacement_of(motion, share, definitions);
  }
  return way;
}

Fixed reach_of(const sim::Definitions& definitions, const sim::State& state, const sim::Hitbox& hitbox, Vec3 start) {
  const sim::Track& track = definitions.tracks[hitbox.track];
  const sim::Window& window = hitbox.window;
  std::vector<sim::StateTime> times;
  for (std::int64_t i = 0; i <= samples; ++i)
    times.push_back(window.opens() + (window.closes - window.opens()) * i / samples);
  for (const sim::TrackKey& key : track.keys) {
    if (const sim::StateTime time = sim::to_state_time(key.time, state.ticks); window.span.contains(time))
      times.push_back(time);
  }
  Fixed furthest;
  for (const sim::StateTime time : times) {
    const sim::Pose pose = track.pose_at(time, state.ticks);
    const Rotation turned = rotation(sim::turned_by(state, time, definitions));
    const Vec3 origin = start + carried_by(definitions, state, time);
    const auto out = [&](const Vec3& own) {
      const Vec3 point = rotated(own, turned);
      const auto within = [](Fixed along) { return std::clamp(along, -sim::world_reach, sim::world_reach); };
      return length(Vec3{within(origin.x + point.x), zero, within(origin.z + point.z)});
    };
    furthest = std::max({furthest, out(pose.tip()), hitbox.shape == sim::Shape::sphere ? zero : out(pose.base)});
  }
  return furthest + (hitbox.shape == sim::Shape::box ? zero : hitbox.radius);
}

}  // namespace

std::optional<Fixed> reach_of(const sim::Definitions& definitions, std::span<const sim::State* const> states) {
  std::optional<Fixed> reach;
  Vec3 start;
  for (const sim::State* state : states) {
    for (const sim::Hitbox& hitbox : state->hitboxes)
      reach = std::max(reach.value_or(zero), reach_of(definitions, *state, hitbox, start));
    start += state->root_motion;
  }
  return reach;
}

}  // namespace riposte::study
