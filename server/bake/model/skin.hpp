#pragma once

#include <vector>

#include "bake/geometry.hpp"
#include "core/result.hpp"

namespace riposte::bake {

class Gltf;

/// For each node, the vertices that follow it more than they do any other bone, in its own space.
using Skin = std::vector<std::vector<Point>>;

/// From all of a model's skinned meshes. Any file is safe, and an error continues a sentence about it.
Result<Skin> read_skin(Gltf& file);

}  // namespace riposte::bake
