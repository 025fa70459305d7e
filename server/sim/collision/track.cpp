#include "sim/collision/track.hpp"

#include <algorithm>
#include <utility>

#include "core/ensure.hpp"

namespace riposte::sim {
namespace {

/// Between a track's samples. An ordinary swing passes one or two in a tick.
constexpr std::int64_t legs = 64;

/// Far more than all the rounding in a sweep.
constexpr Fixed bounds_margin = millimetres(2);

void lay_stations(Track& track) {
  const std::int64_t first = track.keys.front().time.raw;
  const std::int64_t lasts = track.keys.back().time.raw - first;
  std::size_t next = 0;
  Fixed travel;
  for (std::int64_t station = 0; station <= legs; ++station) {
    // Times are in parts of a leg, so that all are whole.
    const auto time_of = [&](std::size_t key) { return (track.keys[key].time.raw - first) * legs; };
    while (next < track.keys.size() && time_of(next) <= station * lasts) travel += track.arcs[next++].travel();
    const Fixed share = next == track.keys.size()
                            ? zero
                            : share_of(station * lasts - time_of(next - 1), time_of(next) - time_of(next - 1));
    const Pose pose = track.arcs[next].pose(share);
    const Vec3 blade = flat(pose.tip() - pose.base);
    track.samples.push_back(
        {flat(pose.base), normalized(blade), length(blade), travel + track.arcs[next].travel() * share});
  }
}

}  // namespace

Arc::Arc(const TrackKey& from, const TrackKey& to, const Vec3& edge)
    : from_base_(from.base),
      to_base_(to.base),
      from_length_(length(from.tip - from.base)),
      to_length_(length(to.tip - to.base)),
      direction_(normalized(from.tip - from.base)) {
  // A key of zero length takes its neighbour's direction.
  const Vec3 to_direction = normalized(to.tip - to.base);
  if (from_length_ == zero) direction_ = to_direction;
  if (to_length_ != zero && to_direction != direction_) {
    const Fixed cos = dot(direction_, to_direction);
    const Vec3 across = to_direction - direction_ * cos;
    sideways_ = normalized(across);
    turn_ = angle_of(length(across), cos);
  }
  if (direction_ == Vec3{}) direction_ = {.z = one};
  const bool edge_fits = edge != Vec3{} && abs(dot(edge, direction_)) < millimetres(1);
  edge_ = normalized(edge_fits ? edge - direction_ * dot(edge, direction_) : cross({.y = one}, direction_));
  if (edge_ == Vec3{}) edge_ = {.x = one};

  const Fixed longest = std::max(from_length_, to_length_);
  travel_ = length(to_base_ - from_base_) + abs(to_length_ - from_length_) + longest * radians(turn_);
  reach_ = std::max(length(flat(from_base_)), length(flat(to_base_))) + longest;
}

Pose Arc::pose(Fixed share) const {
  Vec3 direction = direction_;
  if (turn_ != Angle{}) {
    const Rotation turned = rotation(turn_ * share);
    direction = direction_ * turned.cos + sideways_ * turned.sin;
  }
  return {lerp(from_base_, to_base_, share), direction, lerp(from_length_, to_length_, share)};
}

Vec3 Arc::edge(Fixed share) const {
  const Rotation turned = rotation(turn_ * share);
  return edge_ + (sideways_ * (turned.cos - one) - direction_ * turned.sin) * dot(edge_, sideways_);
}

Track make_track(std::string id, std::vector<TrackKey> keys) {
  ensure(!keys.empty(), "a track has a key");
  Track track{.id = std::move(id), .keys = std::move(keys)};
  const TrackKey* previous = &track.keys.front();
  Vec3 edge;
  for (const TrackKey& key : track.keys) {
    edge = track.arcs.emplace_back(*previous, key, edge).edge(one);
    previous = &key;
  }
  track.arcs.emplace_back(*previous, *previous, edge);
  for (const Arc& arc : track.arcs) track.reach = std::max(track.reach, arc.reach());
  lay_stations(track);
  return track;
}

Pose Track::pose_at(StateTime time, Ticks ticks) const {
  const auto time_of = [&](const TrackKey& key) { return to_state_time(key.time, ticks); };
  const auto next = std::ranges::upper_bound(keys, time, {}, time_of);
  const bool is_still = next == keys.begin() || next == keys.end();
  return arcs[static_cast<std::size_t>(next - keys.begin())].pose(
      is_still ? zero : share_of(time - time_of(next[-1]), time_of(*next) - time_of(next[-1])));
}

SweptStrip Track::strip(StateTime from, StateTime to, Ticks ticks) const {
  const StateTime begins = to_state_time(keys.front().time, ticks);
  const StateTime lasts = std::max<StateTime>(1, to_state_time(keys.back().time, ticks) - begins);
  const auto station_before = [&](StateTime time) {
    return static_cast<std::size_t>(std::clamp<StateTime>((time - begins) * legs / lasts, 0, legs - 1));
  };
  const std::size_t first = station_before(from);
  const std::size_t last = station_before(to) + 1;
  const TrackSample& middle = samples[(first + last) / 2];
  return {middle.base, middle.direction, middle.length,
          std::max(middle.travel - samples[first].travel, samples[last].travel - middle.travel) + bounds_margin};
}

}  // namespace riposte::sim
