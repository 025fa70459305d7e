#pragma once

#include <optional>

#include "bake/geometry.hpp"
#include "bake/model/channel.hpp"

namespace riposte::bake {

/// How one node stands in its parent during a clip. An FBX node may take several, one after the other.
struct Joint {
  std::size_t node = 0;
  std::optional<std::array<double, 16>> matrix;  ///< By columns. If it has one, it is not animated.
  Channel translation{.values = {{0, 0, 0, 0}}};
  Channel rotation{.is_rotation = true, .values = {{0, 0, 0, 1}}};
  Channel scale{.values = {{1, 1, 1, 0}}};
};

/// A node and its parents, from it up to the root.
struct Chain {
  std::vector<Joint> joints;

  /// From the node's own space to the model's.
  Blade carry(Blade blade, double seconds) const;
  /// How long a unit along each of the node's own axes is, in the model's space.
  Point scale_at(double seconds) const;
  /// The part of it that leads to the space of `node`, which is one of the parents.
  Chain up_to(std::size_t node) const;
  /// The seconds of all its keyframes, in order and each once.
  std::vector<double> keyframes() const;
};

}  // namespace riposte::bake
