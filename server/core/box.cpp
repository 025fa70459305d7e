#include "core/box.hpp"

#include <algorithm>

namespace riposte {

Closest closest_points(const Box& box, const UprightCapsule& upright) {
  const Vec3& half = box.half_size;
  const auto local = [&](const Vec3& v) { return Vec3{dot(v, box.right), dot(v, box.up), dot(v, box.ahead)}; };
  const auto inside = [&](const Vec3& p) {
    return Vec3{std::clamp(p.x, -half.x, half.x), std::clamp(p.y, -half.y, half.y), std::clamp(p.z, -half.z, half.z)};
  };
  const Capsule axis = to_capsule(upright);
  const Vec3 start = local(axis.base - box.centre);
  const Vec3 along = local(axis.tip - axis.base);

  // The slope of the squared distance rises along the axis, and is a straight line between the places where the axis
  // crosses the plane of a face. Those places narrow down the piece that holds its root.
  const auto slope = [&](Fixed share) {
    const Vec3 point = start + along * share;
    return exact_dot(point - inside(point), along);
  };
  Fixed low = zero;
  Fixed high = one;
  for (Fixed Vec3::*part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const std::int64_t sign = along.*part < zero ? -1 : 1;
    for (const Fixed face : {-(half.*part), half.*part}) {
      const Fixed share = share_of(((face - start.*part) * sign).raw, abs(along.*part).raw);
      if (low < share && share < high) (slope(share) < 0 ? low : high) = share;
    }
  }
  const Fixed share = lerp(low, high, share_of(-slope(low), slope(high) - slope(low)));
  const Vec3 nearest = inside(start + along * share);
  return {box.centre + box.right * nearest.x + box.up * nearest.y + box.ahead * nearest.z,
          lerp(axis.base, axis.tip, share)};
}

}  // namespace riposte
