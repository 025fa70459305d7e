#include "bench/bullet_characters.hpp"

#include <cmath>
#include <deque>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include "support/sim/reals.hpp"

namespace riposte::bench {
namespace {

btScalar scalar_of(Fixed metres) { return static_cast<btScalar>(test::real(metres)); }
btVector3 vector_of(const Vec3& at) { return {scalar_of(at.x), scalar_of(at.y), scalar_of(at.z)}; }

}  // namespace

struct BulletCharacters::Parts {
  btTriangleMesh mesh;
  std::optional<btBvhTriangleMeshShape> shape;
  btCollisionObject level;
  std::optional<btCapsuleShape> capsule;
  std::deque<btPairCachingGhostObject> ghosts;
  std::deque<btKinematicCharacterController> controllers;
  btGhostPairCallback ghost_pairs;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

BulletCharacters::BulletCharacters(const sim::Level& level, const sim::Body& body, std::span<const Vec3> feet)
    : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  for (const sim::Triangle& triangle : level.triangles()) {
    const auto corner = [&](std::size_t i) { return vector_of(sim::from_grid(triangle.corners.at(i))); };
    parts.mesh.addTriangle(corner(0), corner(1), corner(2));
  }
  parts.level.setCollisionShape(&parts.shape.emplace(&parts.mesh, true));
  parts.broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&parts.ghost_pairs);
  parts.world.addCollisionObject(&parts.level, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);

  btCapsuleShape& capsule = parts.capsule.emplace(scalar_of(body.radius), scalar_of(body.height - body.radius * 2));
  for (const Vec3& at : feet) {
    btPairCachingGhostObject& ghost = parts.ghosts.emplace_back();
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    auto& controller = parts.controllers.emplace_back(&ghost, &capsule, scalar_of(body.step), btVector3(0, 1, 0));
    controller.setGravity({0, -20, 0});
    controller.setMaxSlope(btRadians(50));
    // Setting its up has turned it.
    ghost.setWorldTransform(
        btTransform(btQuaternion::getIdentity(), vector_of(at + Vec3{.y = body.height / 2 + millimetres(50)})));
    parts.world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
  }
}

BulletCharacters::~BulletCharacters() = default;

void BulletCharacters::steer(std::size_t character, float x, float z) {
  parts_->controllers.at(character).setWalkDirection({x, 0, z});
}

double BulletCharacters::tick() {
  double metres = 0;
  for (btKinematicCharacterController& controller : parts_->controllers) {
    const btVector3 before = controller.getGhostObject()->getWorldTransform().getOrigin();
    controller.updateAction(&parts_->world, 1.0F / 60);
    const btVector3 way = controller.getGhostObject()->getWorldTransform().getOrigin() - before;
    metres += std::hypot(way.x(), way.z());
  }
  return metres;
}

}  // namespace riposte::bench
