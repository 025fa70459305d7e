#pragma once

#include "sim/defs/skill.hpp"

namespace riposte::sim {

enum class ProjectileKind : std::uint8_t { missile, hitscan, area, aura };

enum class AreaShape : std::uint8_t { sphere, cone, box };

/// A row of `projectiles`. Speeds are in metres a second.
struct ProjectileType {
  std::string id;
  ProjectileKind kind{};
  Fixed radius;  ///< Of a cone or a box, that of a sphere which holds it.
  AreaShape shape{};
  Fixed length;
  Fixed half_width;
  Fixed half_height;
  Angle half_arc;
  Ticks delay = 0;
  Ticks lifetime = 0;
  Fixed lifetime_rounding;
  Fixed range;  ///< Of a hitscan.
  Fixed speed;
  Fixed acceleration;  ///< What one tick adds to that.
  Fixed max_speed;
  Fixed gravity;  ///< Likewise, downward.
  Angle turn;     ///< The most in one tick.
  Ticks homing_delay = 0;
  Fixed seek_range;
  Ticks return_after = 0;  ///< 0: it does not come back.
  std::int32_t pierce = 0;
  std::int32_t bounces = 0;
  Fixed bounciness;
  std::int32_t chains = 0;
  Ticks stick = 0;
  ProjectileIndex splash{};
  std::int32_t clash = 0;
  bool reflectable = false;
  bool pulls = false;
  bool only_target = false;
  Fixed falloff_start;
  Fixed falloff_end;
  Fixed falloff;
  Fixed interval;  ///< In ticks. 0: it touches a victim once.
  Side affects{};
  bool harmless = false;
  EffectIndex applies{};
  HitProperties properties;

  bool is_area() const { return kind >= ProjectileKind::area; }
};

}  // namespace riposte::sim
