#pragma once

#include "core/capsule.hpp"
#include "sim/defs/indices.hpp"

namespace riposte::sim {

enum class ZoneKind : std::uint8_t { cylinder, box };

/// A row of `zones`. A zone is all of an arena's shapes that have its name.
struct ZoneShape {
  ZoneIndex zone{};
  ZoneKind kind{};
  Vec3 base;  ///< The middle of its underside.
  Rotation facing;
  Fixed half_width;  ///< A cylinder's radius.
  Fixed height;
  Fixed half_depth;
  VariableIndex scale{};  ///< It multiplies the width and the depth.
};

/// The most that a variable multiplies a zone by.
inline constexpr Decimal most_zone_scale = Decimal::whole(1000);

/// Whether the axis of a body that is `height` tall meets the shape, as its feet go straight from `from` to `to`.
bool crosses(const ZoneShape& shape, Fixed scale, const Vec3& from, const Vec3& to, Fixed height);

}  // namespace riposte::sim
