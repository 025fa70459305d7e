#pragma once

#include <optional>
#include <vector>

#include "sim/collision/arena.hpp"
#include "sim/collision/body.hpp"
#include "sim/state/kit.hpp"

namespace riposte::sim {

/// What holds a body up.
struct Ground {
  Fixed height;
  bool is_steep = false;  ///< It is a part of a level that is too steep to walk on.
};

/// An arena's floor, level and solids, with its doors and lifts where they are now. It owns nothing.
class CollisionWorld {
 public:
  /// As a match begins.
  explicit CollisionWorld(const Arena& of) : arena(of) {}

  /// It follows the match's `variables` as they change.
  CollisionWorld(const Arena& of, const std::vector<VariableValue>& variables) : arena(of), variables_(&variables) {}

  /// As if every variable had this value.
  CollisionWorld(const Arena& of, Decimal value) : arena(of), assumed_(value) {}

  /// Less the solids of one variable.
  CollisionWorld without(VariableIndex variable) const {
    CollisionWorld rest = *this;
    rest.left_out_ = variable;
    return rest;
  }

  /// Less every solid that has a variable.
  CollisionWorld without_movers() const {
    CollisionWorld rest = *this;
    rest.has_movers_ = false;
    return rest;
  }

  /// Where a solid is while its variable has `value`, if it is there at all.
  static std::optional<Solid> placed(Solid solid, Decimal value);

  /// As `SolidIndex::any_near`, for the solids that are there and that stop any of `blocks`.
  template <class Test>
  bool any_solid_near(const Vec3& a, const Vec3& b, Fixed margin, Blocks blocks, const Test& test) const {
    return arena.solids.any_near(a, b, margin, [&](const Solid& solid) {
      if ((solid.blocks & blocks) == 0) return false;
      if (solid.variable == VariableIndex::none) return test(solid);
      const std::optional<Solid> now = placed_now(solid);
      return now && test(*now);
    });
  }

  /// Calls `visit` for each solid that stops bodies, and that a disc meets, seen from above.
  template <class Visit>
  void for_each_solid_under(const Vec3& centre, Fixed radius, const Visit& visit) const {
    any_solid_near(centre, centre, radius, blocks_bodies, [&](const Solid& solid) {
      if (solid.meets_disc(centre, radius)) visit(solid);
      return false;
    });
  }

  /// Whether a body with its feet at `at` is clear of everything.
  bool fits(const Vec3& at, const Body& body) const;

  /// The highest ground under a body that is no more than `climb` above its feet, or else the arena's bottom. A body
  /// with no radius is a point, which a crack in a level does not let through.
  Ground ground_at(const Vec3& at, const Body& body, Fixed climb = zero) const {
    return find_ground(at, body, climb, true);
  }
  Fixed ground_under(const Vec3& at, const Body& body, Fixed climb = zero) const {
    return ground_at(at, body, climb).height;
  }

  /// Likewise, of the ground that is not too steep.
  Fixed footing_under(const Vec3& at, const Body& body, Fixed climb = zero) const {
    return find_ground(at, body, climb, false).height;
  }

  /// The greatest height that a body at `at` could have, up to `most`.
  Fixed headroom(const Vec3& at, const Body& body, Fixed most) const;

  /// Why no unit could be put at `at`, in words that follow "is". Null if one could.
  const char* fault_in_place(const Vec3& at) const;

  /// Whether nothing that stops any of `blocks` lies between two points.
  bool is_clear(const Vec3& from, const Vec3& to, Blocks blocks = blocks_shots) const;

  /// Where a ball, or with no radius a point, first meets something or the floor: for projectiles, and for aiming. The
  /// ground under it stops only its centre, so that a great ball can be sent along the ground, or at a small unit.
  std::optional<RayHit> first_wall(const Vec3& from, const Vec3& to, Fixed radius = zero,
                                   Blocks blocks = blocks_shots) const;

  /// The distance from `point` to the nearest thing that stops shots and is not the ground under it, or `most` if that
  /// is less.
  Fixed clearance(const Vec3& point, Fixed most) const;

  const Arena& arena;

 private:
  std::optional<Solid> placed_now(const Solid& solid) const;
  Ground find_ground(const Vec3& at, const Body& body, Fixed climb, bool takes_steep) const;
  bool is_clear_of_solids(const Vec3& from, const Vec3& to, Blocks blocks) const;

  const std::vector<VariableValue>* variables_ = nullptr;
  std::optional<Decimal> assumed_;
  VariableIndex left_out_{};
  bool has_movers_ = true;
};

}  // namespace riposte::sim
