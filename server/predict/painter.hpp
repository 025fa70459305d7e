#pragma once

#include "predict/picture.hpp"
#include "sim/state/world.hpp"

namespace riposte::predict {

/// Draws a predicted world between its last two ticks. When a correction moves something, the picture keeps it where it
/// was, and lets that offset fade.
class Painter {
 public:
  explicit Painter(const sim::Definitions& definitions) : definitions_(definitions) {}

  /// `world` is about to run the last tick before the next picture.
  void note_before(const sim::World& world);
  /// It has run that tick.
  void note_after(const sim::World& world);

  /// The world is about to be replaced by a snapshot's, and run to the same tick again.
  void start_correction();
  /// Returns how far that has moved the unit `own`, in metres.
  double end_correction(UnitId own);

  /// The id that the game knows a projectile by.
  EntityId shown_id(EntityId id) const;

  /// `tick` is cut to the last two. `view` is the snapshot that `world` was predicted from.
  void draw(const sim::World& world, const wire::VisibleWorld& view, UnitId own, double tick, Picture& picture);

 private:
  /// A position in metres; then yaw, aim yaw and aim pitch in degrees.
  using Pose = std::array<double, 6>;

  struct Body {
    std::uint32_t id = 0;
    Pose before{};
    Pose after{};
    Pose offset{};
    std::array<sim::Machine, sim::max_layers> machines{};  ///< Of a unit, before.
    wire::VisibleThing thing;                              ///< Of a projectile, after.
    EntityId key{};
  };

  Pose pose_of(const Body& body, bool may_glide) const;
  void keep_offset(const Body& old, Body& body, bool is_unit) const;
  void draw_unit(const sim::Unit& unit, const Body& body, DrawnUnit& drawn) const;
  void fade(double tick);

  const sim::Definitions& definitions_;
  std::vector<Body> units_;  ///< These two are in the world's order.
  std::vector<Body> projectiles_;
  std::vector<Body> old_units_;  ///< From the start of a correction.
  std::vector<Body> old_projectiles_;
  std::vector<Body> spare_;
  double share_ = 1;  ///< Of the way from before to after, as last drawn.
  double drawn_tick_ = 0;
};

}  // namespace riposte::predict
