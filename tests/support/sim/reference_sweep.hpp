#pragma once

#include <vector>

// A second implementation of the rule for sweeps: in floating point, in world space, and by brute force.
// It shares no code with the simulation.

namespace riposte::test::reference {

struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;
};

struct Key {
  double time = 0;
  Vector base;
  Vector tip;
};

/// One tick of one hitbox against one victim.
struct Swing {
  std::vector<Key> keys;
  double opens = 0;
  double closes = 1;
  double time_before = 0;  ///< Normalized.
  double time_per_tick = 0;
  Vector attacker_from;
  Vector attacker_to;
  double yaw_from = 0;  ///< Radians.
  double yaw_to = 0;
  Vector victim_from;
  Vector victim_to;
  double victim_radius = 0;
  double victim_height = 0;
  // With keys, the victim is one capsule of that radius on this track, in place of an upright one.
  std::vector<Key> part_keys;
  double part_time_before = 0;
  double part_time_per_tick = 0;
  double victim_yaw_from = 0;
  double victim_yaw_to = 0;
};

/// The most by which `least_distance` can be too great, in metres.
inline constexpr double sampling_error = 0.00075;

/// The least distance from the blade's axis to the victim's surface while the window is open.
double least_distance(const Swing& swing);

}  // namespace riposte::test::reference
