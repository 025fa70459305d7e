#pragma once

#include "bake/model/gltf.hpp"

namespace riposte::bake {

/// A buffer view's bytes, from those that EXT_meshopt_compression stores. `packing` is that extension's object.
Result<std::string> unpack_meshopt(std::string_view packed, const GltfJson& packing, std::size_t most_bytes);

}  // namespace riposte::bake
