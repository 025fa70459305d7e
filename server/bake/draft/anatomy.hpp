#pragma once

#include <span>

#include "bake/model/model.hpp"

// What a character's nodes are for, as far as their names and shapes tell.

namespace riposte::bake {

struct Arms {
  std::optional<std::size_t> blade;  ///< The weapon, or else the right hand.
  std::vector<std::size_t> hidden;   ///< All but one of the things in each hand.
};

/// `weapon` is the designer's own choice.
Arms find_arms(const Model& model, std::optional<std::size_t> weapon);

/// The topmost node above the hips that travels in one of the clips, or else a bone that is named as the root.
std::optional<std::size_t> find_root(const Model& model, std::span<const std::size_t> clips);

struct BodySize {
  double radius = 0;
  double height = 0;
};

/// In the model's units, as the clip begins, and without what the hands hold. Nothing if no mesh can be read.
std::optional<BodySize> measure_body(const Model& model, std::size_t clip);

/// Along the ground, from the start of the clip to its end, in the model's units.
double travel_of(const Model& model, std::size_t node, std::size_t clip);

}  // namespace riposte::bake
