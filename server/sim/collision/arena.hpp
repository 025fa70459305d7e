#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "sim/collision/solid_index.hpp"
#include "sim/collision/zone.hpp"
#include "sim/defs/indices.hpp"
#include "sim/limits.hpp"

namespace riposte::sim {

/// To an arena, a unit is the upright cylinder round its capsule. So it stands on the highest ground under any part
/// of it, and never slips off a rounded foot.
struct Body {
  Fixed radius;
  Fixed height;
  Fixed step;  ///< The highest that it climbs, or follows the ground down, in its stride.
};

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
  SolidIndex solids;
  std::vector<SpawnPoint> spawn_points;
  std::vector<Route> routes;  ///< By id.
  std::vector<PickupSpot> pickups;
  std::vector<ZoneShape> zones;  ///< By zone.

  /// Whether a unit can get down to the kill height.
  bool is_deadly() const { return bottom() <= kill_height; }
  /// Nothing is in anyone's way, and no one can fall.
  bool is_open_floor() const { return !is_deadly() && solids.all().empty(); }
  /// Nothing is ever lower than this: the dead stop falling there.
  Fixed bottom() const { return has_floor ? zero : kill_height; }

  Vec3 on_plane(const Vec3& v) const { return {plane == Plane::zy ? zero : v.x, v.y, plane == Plane::xy ? zero : v.z}; }

  /// Whether a body with its feet at `at` is clear of every solid.
  bool fits(const Vec3& at, const Body& body) const;

  /// The highest ground under a body that is no more than `climb` above its feet, or else `bottom()`.
  Fixed ground_under(const Vec3& at, const Body& body, Fixed climb = zero) const;

  /// The greatest height that a body at `at` could have.
  Fixed headroom(const Vec3& at, const Body& body) const;

  /// Why no unit could be put at `at`, in words that follow "is". Null if one could.
  const char* fault_in_place(const Vec3& at) const;

  /// Whether nothing solid lies between two points: for sight, and for blades.
  bool is_clear(const Vec3& from, const Vec3& to) const;

  /// Where a ball, or with no radius a point, first meets a solid or the floor: for projectiles, and for aiming. The
  /// ground under it stops only its centre, so that a great ball can be sent along the ground, or at a small unit.
  std::optional<RayHit> first_wall(const Vec3& from, const Vec3& to, Fixed radius = zero) const;

  /// The distance from `point` to the nearest solid that is not the ground under it, or `most` if that is less.
  Fixed clearance(const Vec3& point, Fixed most) const;
};

}  // namespace riposte::sim
