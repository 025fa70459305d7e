#pragma once

#include "sim/state/tick_context.hpp"

// Where a skill goes.

namespace riposte::sim {

/// The unit that `skill` would be directed at now, or null.
const Unit* find_target(const TickContext& ctx, const Unit& unit, const Skill& skill, const Cursor& cursor);

/// For a skill that needs a target: why it has none now, if it has none.
Reason lack_of_target(const TickContext& ctx, const Unit& unit, const Skill& skill);

Aim aim_of(const TickContext& ctx, const Unit& unit, const Skill& skill, const Cursor& cursor);

/// Where a shot leaves `unit` when it is aimed along `yaw`.
Vec3 muzzle_of(const TickContext& ctx, const Unit& unit, const Shot& shot, Angle yaw);

/// The direction that takes a projectile from `from` to `to`: under gravity the lower arc, or 45 degrees up if there is
/// none. Zero if they are one point.
Vec3 direction_to_hit(const TickContext& ctx, const ProjectileType& type, const Vec3& from, const Vec3& to);

/// The nearest place within the world's reach.
constexpr Vec3 in_reach(const Vec3& at) {
  const auto cut = [](Fixed value) { return std::clamp(value, -world_reach, world_reach); };
  return {cut(at.x), cut(at.y), cut(at.z)};
}

}  // namespace riposte::sim
