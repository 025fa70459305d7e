#pragma once

#include "bake/model/channel.hpp"
#include "bake/model/gltf.hpp"

namespace riposte::bake {

/// The elements of an accessor that must have `width` components, all finite. Any file is safe.
Result<std::vector<Value>> read_accessor(Gltf& file, std::size_t index, std::size_t width);

/// Four for each element of an accessor of 4 by 4 matrices.
Result<std::vector<Value>> read_matrix_columns(Gltf& file, std::size_t index);

}  // namespace riposte::bake
