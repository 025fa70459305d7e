#include "match/sight/sight_lines.hpp"

#include <algorithm>
#include <array>

#include <boost/container/static_vector.hpp>

#include "core/packing.hpp"

namespace riposte::match {
namespace {

using Points = boost::container::static_vector<Vec3, 24>;

constexpr Fixed diagonal = Fixed::ratio(7071, 10'000);

/// Among small rooms, half as many miss an enemy three times as often.
constexpr int slit_lines = 96;

Vec3 head_of(const Roamer& roamer) { return roamer.feet + Vec3{.y = roamer.height * 9 / 10}; }

struct Line {
  Vec3 eye;
  Vec3 point;
  Fixed share;  ///< Of its length, at which a wall stops it.
};

class SightTest {
 public:
  SightTest(const sim::CollisionWorld& world, const Roamer& viewer, const Roamer& target)
      : world_(world),
        viewer_(viewer),
        target_(target),
        ahead_(flat(target.feet - viewer.feet) == Vec3{} ? Vec3{.z = one}
                                                         : normalized(flat(target.feet - viewer.feet))),
        right_{ahead_.z, zero, -ahead_.x} {}

  bool run(Fixed camera_distance) {
    if (sees(head_of(viewer_), head_of(target_))) return true;
    place_target();
    if (sees_any_from(head_of(viewer_))) return true;
    // The camera looks toward its player, so what it shows is beyond that player.
    const auto is_seen_past = [&](const Vec3& head, const Vec3& outward) {
      return camera_distance > zero &&
             sees_any_from(go(head, normalized(outward - ahead_) * camera_distance, sim::blocks_sight));
    };
    const Vec3 up{.y = one};
    const Vec3 raised = go(head_of(viewer_), up * viewer_.rise);
    for (const Vec3& side : {right_, -right_}) {
      const Vec3 aside = walk(viewer_, side);
      if (sees_any_from(aside) || sees_any_from(walk(viewer_, (side + ahead_) * diagonal)) ||
          sees_any_from(walk(viewer_, (side - ahead_) * diagonal)) || is_seen_past(aside, side) ||
          is_seen_past(aside, side + up) || is_seen_past(head_of(viewer_), side * Fixed::whole(3) + up) ||
          is_seen_past(head_of(viewer_), side))
        return true;
    }
    return sees_any_from(walk(viewer_, ahead_)) || sees_any_from(raised) || is_seen_past(raised, up) ||
           is_seen_past(head_of(viewer_), -up / Fixed::whole(2)) ||
           is_seen_past(head_of(viewer_), up / Fixed::whole(3)) || finds_slit(0) ||
           // Seen from a near enemy, the places of the camera are far apart, and more can lie between them.
           (within(target_.feet - viewer_.feet, camera_distance * 2) &&
            (finds_slit(1) || finds_slit(2) || finds_slit(3)));
  }

 private:
  bool sees(const Vec3& from, const Vec3& to) const { return world_.is_clear(from, to, sim::blocks_sight); }

  bool sees_any_from(const Vec3& eye) {
    eyes_.push_back(eye);
    return std::ranges::any_of(targets_, [&](const Vec3& point) { return sees(eye, point); });
  }

  /// Few lines go through two doorways in a row. They are looked for near the line that has got furthest.
  bool finds_slit(std::uint64_t attempt) const {
    std::uint64_t random = hash_on(static_cast<std::uint64_t>(viewer_.feet.x.raw),
                                   static_cast<std::uint64_t>(target_.feet.z.raw) + attempt);
    const auto stray = [&](const Vec3& from, const Points& toward, std::int64_t parts) {
      random = hash_on(random, 1);
      return lerp(from, toward[random % toward.size()], Fixed::ratio(static_cast<std::int64_t>(random >> 56), parts));
    };
    Line best{eyes_[attempt * 5 % eyes_.size()], targets_.front()};
    for (int line = 0; line < slit_lines; ++line) {
      const std::int64_t parts = line < slit_lines / 3 ? 256 : 512;
      const Vec3 eye = stray(best.eye, eyes_, parts);
      const Vec3 point = stray(best.point, targets_, parts);
      const auto wall = world_.first_wall(eye, point, zero, sim::blocks_sight);
      if (!wall) return true;
      // One that does as well takes its place, so that it wanders over the wall that stops it.
      if (wall->share + one / 32 >= best.share) best = {eye, point, std::max(wall->share, best.share)};
    }
    return false;
  }

  /// As far as it can, and a little short of a wall.
  Vec3 go(const Vec3& from, const Vec3& way, sim::Blocks blocks = sim::blocks_bodies) const {
    const auto wall = way == Vec3{} ? std::nullopt : world_.first_wall(from, from + way, zero, blocks);
    return wall ? from + way * wall->share - limited(way * wall->share, millimetres(50)) : from + way;
  }

  /// Where its head gets to. It slides along the first wall, and so also goes up stairs.
  Vec3 walk(const Roamer& roamer, const Vec3& direction) const {
    const Vec3 head = head_of(roamer);
    const Vec3 way = direction * (roamer.reach + roamer.radius);
    const auto wall = world_.first_wall(head, head + way, zero, sim::blocks_bodies);
    if (!wall) return head + way;
    const Vec3 stop = head + way * wall->share - limited(way * wall->share, roamer.radius / 2);
    const Vec3 left = head + way - stop;
    return go(stop, left - wall->normal * dot(left, wall->normal));
  }

  void place_target() {
    const Vec3 head = head_of(target_);
    targets_ = {head};
    if (target_.reach == zero) {
      const Vec3 aside = right_ * target_.radius;
      for (const Vec3& way : {target_.flight, aside, -aside}) {
        if (way != Vec3{}) targets_.push_back(go(head, way, sim::blocks_shots));
      }
      return;
    }
    targets_.push_back(target_.feet + Vec3{.y = target_.height / 10});
    targets_.push_back(go(head, {.y = target_.rise + target_.height / 10}));
    targets_.push_back(walk(target_, -ahead_));
    for (const Vec3& side : {right_, -right_}) {
      targets_.push_back(walk(target_, side));
      targets_.push_back(walk(target_, (side - ahead_) * diagonal));
    }
  }

  const sim::CollisionWorld& world_;
  const Roamer& viewer_;
  const Roamer& target_;
  Vec3 ahead_;
  Vec3 right_;
  Points eyes_;
  Points targets_;
};

}  // namespace

Course course_of(const sim::CollisionWorld& world, const Roamer& roamer, const Vec3& way) {
  const Vec3 head = head_of(roamer);
  const auto wall = way == Vec3{} ? std::nullopt : world.first_wall(head, head + way, zero, sim::blocks_bodies);
  return {head, wall ? head + way * wall->share - limited(way * wall->share, roamer.radius) : head + way};
}

bool will_see(const sim::CollisionWorld& world, const Course& viewer, const Course& target, Fixed radius) {
  const Vec3 ahead = normalized(flat(target.from - viewer.from));
  const Vec3 aside = Vec3{ahead.z, zero, -ahead.x} * (radius * 7 / 8);
  return std::ranges::any_of(std::array{one / 4, one * 5 / 8, one}, [&](Fixed share) {
    const Vec3 eye = lerp(viewer.from, viewer.to, share);
    const Vec3 head = lerp(target.from, target.to, share);
    return world.is_clear(eye, head + aside, sim::blocks_sight) || world.is_clear(eye, head - aside, sim::blocks_sight);
  });
}

bool could_see(const sim::CollisionWorld& world, const Roamer& viewer, Fixed camera_distance, const Roamer& target) {
  return SightTest(world, viewer, target).run(camera_distance);
}

}  // namespace riposte::match
