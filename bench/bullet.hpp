#pragma once

#include <memory>
#include <span>

#include "sim/defs/definitions.hpp"
#include "sim/state/world.hpp"

namespace riposte::bench {

using Point = std::array<float, 3>;

/// A blade at the start and the end of one tick.
struct Stroke {
  std::uint32_t owner = 0;
  Point base_from;
  Point tip_from;
  Point base_to;
  Point tip_to;
};

/// What a game would hand its physics engine for one tick.
struct Poses {
  std::vector<Point> feet;
  std::vector<Stroke> strokes;
};

/// Of the tick that led from one world to the other. They have the same units, none of which has two hitboxes.
Poses poses_of(const sim::World& before, const sim::World& after, const sim::Definitions& definitions);

enum class Broadphase : std::uint8_t { tree, sweep_and_prune };

/// Whether bodies are tested against each other too, as they must be for any to push another.
enum class Collisions : std::uint8_t { blades, blades_and_bodies };

/// Upright capsules in a Bullet collision world. A blade is tested in the usual way: each of ten points along it casts
/// a ray from where it was to where it is.
class Bullet {
 public:
  Bullet(std::span<const Point> feet, const sim::UnitType& type, Broadphase broadphase, Collisions collisions);
  Bullet(const Bullet&) = delete;
  Bullet& operator=(const Bullet&) = delete;
  ~Bullet();

  /// The number of rays that meet a body other than their owner's.
  std::int64_t tick(const Poses& poses);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace riposte::bench
