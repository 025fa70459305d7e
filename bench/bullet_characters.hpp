#pragma once

#include <memory>
#include <span>

#include "sim/collision/body.hpp"
#include "sim/collision/level.hpp"

namespace riposte::bench {

/// Capsules on a level, each moved by Bullet's kinematic character controller. They pass through each other.
class BulletCharacters {
 public:
  BulletCharacters(const sim::Level& level, const sim::Body& body, std::span<const Vec3> feet);
  BulletCharacters(const BulletCharacters&) = delete;
  BulletCharacters& operator=(const BulletCharacters&) = delete;
  ~BulletCharacters();

  /// It goes so far on each tick from now on.
  void steer(std::size_t character, float x, float z);

  /// A sixtieth of a second. It gives the metres that all have gone along the ground.
  double tick();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace riposte::bench
