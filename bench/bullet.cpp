#include "bench/bullet.hpp"

#include <btBulletCollisionCommon.h>

#include "support/sim/reals.hpp"

namespace riposte::bench {
namespace {

constexpr int rays = 10;

float single(Fixed value) { return static_cast<float>(test::real(value)); }
Point point_of(const Vec3& v) { return {single(v.x), single(v.y), single(v.z)}; }
btVector3 vector_of(const Point& p) { return {p[0], p[1], p[2]}; }

std::pair<Point, Point> blade_of(const sim::Unit& unit, const sim::Track& track, Decimal time) {
  const auto next = std::ranges::upper_bound(track.keys, time, {}, &sim::TrackKey::time);
  const bool is_between_keys = next != track.keys.begin() && next != track.keys.end();
  const Fixed share =
      is_between_keys ? share_of(time.raw - (next - 1)->time.raw, next->time.raw - (next - 1)->time.raw) : zero;
  const sim::Pose pose = track.arcs[static_cast<std::size_t>(next - track.keys.begin())].pose(share);
  const auto in_world = [&](const Vec3& own) { return point_of(unit.position + rotated(own, rotation(unit.yaw))); };
  return {in_world(pose.base), in_world(pose.tip())};
}

/// The owner is passed over before any exact test.
struct Ray : btCollisionWorld::ClosestRayResultCallback {
  Ray(const btVector3& from, const btVector3& to, const btCollisionObject& caster)
      : ClosestRayResultCallback(from, to), owner(&caster) {}
  bool needsCollision(btBroadphaseProxy* proxy) const override { return proxy->m_clientObject != owner; }

  const btCollisionObject* owner;
};

/// With no pairs wanted, neither keeps any.
std::unique_ptr<btBroadphaseInterface> make_broadphase(Broadphase kind, std::size_t bodies,
                                                       btOverlappingPairCache* pairs) {
  if (kind == Broadphase::sweep_and_prune) {
    const float reach = 2 * std::sqrt(static_cast<float>(bodies)) + 20;
    return std::make_unique<bt32BitAxisSweep3>(btVector3(-reach, -5, -reach), btVector3(reach, 5, reach),
                                               static_cast<unsigned>(bodies + 1), pairs);
  }
  auto tree = std::make_unique<btDbvtBroadphase>(pairs);
  tree->m_deferedcollide = pairs != nullptr;
  // A leaf is stretched along its motion, so that it is put back into the tree less often.
  tree->setVelocityPrediction(1);
  return tree;
}

}  // namespace

Poses poses_of(const sim::World& before, const sim::World& after, const sim::Definitions& definitions) {
  Poses poses;
  for (std::uint32_t place = 0; place < after.units.size(); ++place) {
    const sim::Unit& unit = after.units[place];
    poses.feet.push_back(point_of(unit.position));
    // A swing's last tick has already left its state.
    const bool has_ended = definitions.states[unit.machine.state].hitboxes.empty();
    const sim::Machine& machine = has_ended ? before.units[place].machine : unit.machine;
    const sim::State& state = definitions.states[machine.state];
    if (state.hitboxes.empty()) continue;
    const sim::Track& track = definitions.tracks[state.hitboxes.front().track];
    const auto from = blade_of(before.units[place], track, {(has_ended ? machine.time : machine.before) / state.ticks});
    const auto to = blade_of(unit, track, {(has_ended ? state.end : machine.time) / state.ticks});
    poses.strokes.push_back({place, from.first, from.second, to.first, to.second});
  }
  return poses;
}

struct Bullet::Parts {
  Parts(std::size_t count, const sim::UnitType& type, Broadphase kind, Collisions wanted)
      : collisions(wanted),
        waist(0, single(type.height / 2), 0),
        shape(single(type.radius), single(type.height - type.radius * 2)),
        bodies(count),
        broadphase(make_broadphase(kind, count, wanted == Collisions::blades ? &no_pairs : nullptr)) {}

  Collisions collisions;
  btVector3 waist;
  btCapsuleShape shape;
  std::vector<btCollisionObject> bodies;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btNullPairCache no_pairs;
  std::unique_ptr<btBroadphaseInterface> broadphase;
  btCollisionWorld world{&dispatcher, broadphase.get(), &configuration};
};

Bullet::Bullet(std::span<const Point> feet, const sim::UnitType& type, Broadphase broadphase, Collisions collisions)
    : parts_(std::make_unique<Parts>(feet.size(), type, broadphase, collisions)) {
  for (std::size_t i = 0; i < feet.size(); ++i) {
    btCollisionObject& body = parts_->bodies[i];
    body.setCollisionShape(&parts_->shape);
    body.setCollisionFlags(btCollisionObject::CF_DYNAMIC_OBJECT);
    body.getWorldTransform().setOrigin(vector_of(feet[i]) + parts_->waist);
    parts_->world.addCollisionObject(&body);
  }
  if (auto* tree = dynamic_cast<btDbvtBroadphase*>(parts_->broadphase.get())) tree->optimize();
}

Bullet::~Bullet() = default;

std::int64_t Bullet::tick(const Poses& poses) {
  for (std::size_t i = 0; i < poses.feet.size(); ++i)
    parts_->bodies[i].getWorldTransform().setOrigin(vector_of(poses.feet[i]) + parts_->waist);
  if (parts_->collisions == Collisions::blades) {
    parts_->world.updateAabbs();
  } else {
    parts_->world.performDiscreteCollisionDetection();
  }
  std::int64_t hits = 0;
  for (const Stroke& stroke : poses.strokes) {
    for (int i = 1; i <= rays; ++i) {
      const float along = static_cast<float>(i) / rays;
      const btVector3 from = vector_of(stroke.base_from).lerp(vector_of(stroke.tip_from), along);
      const btVector3 to = vector_of(stroke.base_to).lerp(vector_of(stroke.tip_to), along);
      Ray ray(from, to, parts_->bodies[stroke.owner]);
      parts_->world.rayTest(from, to, ray);
      hits += ray.hasHit() ? 1 : 0;
    }
  }
  return hits;
}

}  // namespace riposte::bench
