#include "sim/collision/zone.hpp"

#include <algorithm>

namespace riposte::sim {
namespace {

/// The shares of a straight way between which it is within some bounds.
struct Overlap {
  Fixed first = zero;
  Fixed last = one;

  /// Keeps only where a coordinate that goes from `from` to `to` is from `least` to `most`. False if that is nowhere.
  bool clip(Fixed from, Fixed to, Fixed least, Fixed most) {
    if (std::max(from, to) < least || std::min(from, to) > most) return false;
    if (from > to) return clip(-from, -to, -most, -least);
    if (from < least) first = std::max(first, share_of((least - from).raw, (to - from).raw));
    if (to > most) last = std::min(last, share_of((most - from).raw, (to - from).raw));
    return first <= last;
  }
};

}  // namespace

bool crosses(const ZoneShape& shape, Fixed scale, const Vec3& from, const Vec3& to, Fixed height) {
  Overlap inside;
  if (scale <= zero || !inside.clip(from.y, to.y, shape.base.y - height, shape.base.y + shape.height)) return false;
  const Fixed half_width = shape.half_width * scale;
  const Vec3 start = flat(from - shape.base);
  const Vec3 end = flat(to - shape.base);
  if (shape.kind == ZoneKind::cylinder) {
    const Fixed nearest = share_of(-exact_dot(start, end - start), length_squared(end - start));
    return within(lerp(start, end, std::clamp(nearest, inside.first, inside.last)), half_width);
  }
  const Rotation back{.sin = -shape.facing.sin, .cos = shape.facing.cos};
  const Vec3 a = rotated(start, back);
  const Vec3 b = rotated(end, back);
  const Fixed half_depth = shape.half_depth * scale;
  return inside.clip(a.x, b.x, -half_width, half_width) && inside.clip(a.z, b.z, -half_depth, half_depth);
}

}  // namespace riposte::sim
