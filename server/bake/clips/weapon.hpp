#pragma once

#include "bake/model/model.hpp"

namespace riposte::bake {

/// Whether `node` is `top`, or below it.
bool is_within(const Model& model, std::size_t node, std::size_t top);

/// The blade of a weapon's mesh, or of a bone's skin: from the bone that holds it to its far end. It is given as a
/// `BakeRequest` takes one. An error continues a sentence about the model's file.
Result<Blade> blade_of(const Model& model, std::size_t node);

}  // namespace riposte::bake
