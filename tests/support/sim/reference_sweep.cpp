#include "support/sim/reference_sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace riposte::test::reference {
namespace {

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator*(Vector a, double s) { return {a.x * s, a.y * s, a.z * s}; }
double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double norm(Vector a) { return std::sqrt(dot(a, a)); }
Vector blend(Vector a, Vector b, double share) { return a + (b - a) * share; }

struct Segment {
  Vector from;
  Vector to;
};

double distance(Vector point, Segment segment) {
  const Vector along = segment.to - segment.from;
  const double size = dot(along, along);
  const double share = size == 0 ? 0 : std::clamp(dot(point - segment.from, along) / size, 0.0, 1.0);
  return norm(segment.from + along * share - point);
}

/// The least distance is at one of the four ends, or where the two lines come closest.
double distance(Segment a, Segment b) {
  double least = std::min({distance(a.from, b), distance(a.to, b), distance(b.from, a), distance(b.to, a)});
  const Vector u = a.to - a.from;
  const Vector v = b.to - b.from;
  const Vector w = a.from - b.from;
  if (const double area = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v); area > 0) {
    const double share = (dot(u, v) * dot(v, w) - dot(v, v) * dot(u, w)) / area;
    least = std::min(least, distance(a.from + u * std::clamp(share, 0.0, 1.0), b));
  }
  return least;
}

Segment blade_at(const std::vector<Key>& keys, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin()) return {keys.front().base, keys.front().tip};
  if (next == keys.end()) return {keys.back().base, keys.back().tip};
  const Key& a = *(next - 1);
  const Key& b = *next;
  const double share = (time - a.time) / (b.time - a.time);
  const Vector base = blend(a.base, b.base, share);
  const Vector from = a.tip - a.base;
  const Vector to = b.tip - b.base;
  const double from_size = norm(from);
  const double to_size = norm(to);
  const double angle = from_size * to_size == 0 ? 0 : std::acos(std::min(1.0, dot(from, to) / from_size / to_size));
  if (angle < 1e-6) return {base, base + blend(from, to, share)};
  const Vector direction =
      from * (std::sin((1 - share) * angle) / from_size) + to * (std::sin(share * angle) / to_size);
  return {base, base + direction * ((from_size + (to_size - from_size) * share) / std::sin(angle))};
}

Segment placed(const Segment& own, Vector origin, double yaw) {
  const double sin = std::sin(yaw);
  const double cos = std::cos(yaw);
  const auto place = [&](Vector v) { return origin + Vector{v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin}; };
  return {place(own.from), place(own.to)};
}

/// In the world's axes, with the victim's feet as the origin.
Segment blade_from_victim(const Swing& swing, double moment) {
  return placed(
      blade_at(swing.keys, std::min(1.0, swing.time_before + swing.time_per_tick * moment)),
      blend(swing.attacker_from, swing.attacker_to, moment) - blend(swing.victim_from, swing.victim_to, moment),
      std::lerp(swing.yaw_from, swing.yaw_to, moment));
}

/// Likewise.
Segment victim_axis(const Swing& swing, double moment) {
  if (swing.part_keys.empty()) return {{0, swing.victim_radius, 0}, {0, swing.victim_height - swing.victim_radius, 0}};
  return placed(blade_at(swing.part_keys, std::min(1.0, swing.part_time_before + swing.part_time_per_tick * moment)),
                {}, std::lerp(swing.victim_yaw_from, swing.victim_yaw_to, moment));
}

/// Enough that the gap changes by no more than twice the sampling error from one sample to the next.
int samples_between(const Swing& swing, double from, double to) {
  constexpr int probes = 32;
  const auto longest_step = [&](Segment (*segment_at)(const Swing&, double)) {
    double longest = 0;
    Segment last = segment_at(swing, from);
    for (int i = 1; i <= probes; ++i) {
      const Segment next = segment_at(swing, from + (to - from) * i / probes);
      longest = std::max({longest, norm(next.from - last.from), norm(next.to - last.to)});
      last = next;
    }
    return longest;
  };
  const double fastest = longest_step(blade_from_victim) + longest_step(victim_axis);
  return 1 + static_cast<int>(1.1 * fastest * probes / (2 * sampling_error));
}

}  // namespace

double least_distance(const Swing& swing) {
  const auto moment_of = [&](double time) {
    return std::clamp((time - swing.time_before) / swing.time_per_tick, 0.0, 1.0);
  };
  const double first = moment_of(swing.opens);
  const double last = swing.closes == 1 ? 1 : moment_of(swing.closes);
  std::vector<double> marks{first};
  for (const Key& key : swing.keys) {
    if (moment_of(key.time) > first && moment_of(key.time) < last) marks.push_back(moment_of(key.time));
  }
  for (const Key& key : swing.part_keys) {
    const double moment = (key.time - swing.part_time_before) / swing.part_time_per_tick;
    if (moment > first && moment < last) marks.push_back(moment);
  }
  marks.push_back(last);
  std::ranges::sort(marks);

  double least = std::numeric_limits<double>::max();
  for (std::size_t i = 1; i < marks.size(); ++i) {
    const int samples = samples_between(swing, marks[i - 1], marks[i]);
    for (int sample = 0; sample <= samples; ++sample) {
      const double moment = marks[i - 1] + (marks[i] - marks[i - 1]) * sample / samples;
      least = std::min(least, distance(blade_from_victim(swing, moment), victim_axis(swing, moment)));
    }
  }
  return least - swing.victim_radius;
}

}  // namespace riposte::test::reference
