#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "sim/collision/level.hpp"
#include "sim/collision/solid_index.hpp"
#include "sim/collision/zone.hpp"
#include "sim/defs/indices.hpp"
#include "sim/limits.hpp"
#include "sim/navigation/nav_mesh_cache.hpp"

namespace riposte::sim {

/// The least upward part of the normal of ground, as against a wall. It takes in the steepest ramp.
inline constexpr Fixed least_ground_upward = Fixed::ratio(7, 10);

/// The plane that a side-scroller is held to.
enum class Plane : std::uint8_t { none, xy, zy };

struct SpawnPoint {
  std::optional<std::uint16_t> team;  ///< None: for any team.
  Vec3 position;
  Angle yaw;
  std::uint32_t route = 0;  ///< One more than its index in the arena's routes, or 0 for none.
};

struct PatrolStop {
  Vec3 position;
  Ticks pause = 0;
};

struct Route {
  std::string id;
  std::vector<PatrolStop> stops;  ///< Never empty.
};

enum class PickupMethod : std::uint8_t { touch, button };

/// A row of `pickups`.
struct PickupSpot {
  ItemIndex item{};
  std::int32_t count = 0;
  Vec3 position;
  Fixed radius;
  PickupMethod by{};
  Ticks respawn = 0;  ///< 0: never.
};

struct Arena {
  std::string id;
  bool has_floor = true;  ///< The endless plane y = 0.
  Fixed kill_height = -world_reach;
  Plane plane{};
  Fixed max_gradient = one;  ///< The steepest that a level can be walked up, as rise over run.
  SharedLevel level;
  SolidIndex solids;
  std::vector<SpawnPoint> spawn_points;
  std::vector<Route> routes;  ///< By id.
  std::vector<PickupSpot> pickups;
  std::vector<ZoneShape> zones;  ///< By zone.
  NavMeshCache nav_meshes;

  /// Whether it has anything but the floor.
  bool has_obstacles() const { return level || !solids.all().empty(); }

  /// Whether a unit can get down to the kill height.
  bool is_deadly() const { return bottom() <= kill_height; }
  /// Nothing is in anyone's way, and no one can fall.
  bool is_open_floor() const { return !is_deadly() && !has_obstacles(); }
  /// Nothing is ever lower than this: the dead stop falling there.
  Fixed bottom() const { return has_floor ? zero : kill_height; }

  Vec3 on_plane(const Vec3& v) const { return {plane == Plane::zy ? zero : v.x, v.y, plane == Plane::xy ? zero : v.z}; }
};

}  // namespace riposte::sim
