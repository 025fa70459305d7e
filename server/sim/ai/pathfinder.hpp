#pragma once

#include <optional>
#include <vector>

#include "sim/collision/arena.hpp"

namespace riposte::sim {

/// Whether a body can fight with something that stands so much higher or lower than it does.
inline bool is_level(Fixed difference, const Body& body) {
  return abs(difference) <= std::max(body.step, body.height * Fixed::ratio(2, 5));
}

/// Finds a way round obstacles, by A* over a lattice that is laid from where the body stands. It tries each step with
/// the arena's own rules for walking, so it suits any size of body and any number of floors, with nothing to bake.
/// It keeps only working memory.
class Pathfinder {
 public:
  /// The next corner to make for, or nothing if the way is straight. If the search runs out, it is a corner of the way
  /// to the nearest place found, or `from` itself if that is where it stands. `strides` is raised by the work done,
  /// which `max_search_strides` bounds.
  std::optional<Vec3> next_corner(const Arena& arena, const Body& body, const Vec3& from, const Vec3& goal,
                                  std::int64_t& strides);

 private:
  struct Node {
    Vec3 at;
    std::int64_t key = 0;
    std::int32_t cost = 0;
    std::uint32_t parent = 0;
    bool is_closed = false;
  };
  struct OpenNode {
    std::int32_t estimate = 0;  ///< Of the whole way through it.
    std::int32_t remaining = 0;
    std::uint32_t node = 0;

    friend constexpr auto operator<=>(const OpenNode&, const OpenNode&) = default;
  };
  class Search;

  std::vector<Node> nodes_;
  std::vector<OpenNode> open_;
  std::vector<std::uint16_t> table_;  ///< By key, with open addressing: one more than a node's index, or 0.
  std::vector<Vec3> way_;
};

}  // namespace riposte::sim
