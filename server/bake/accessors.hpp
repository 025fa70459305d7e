#pragma once

#include <tiny_gltf.h>

#include "bake/channel.hpp"
#include "core/result.hpp"

namespace riposte::bake {

/// The elements of an accessor that must have `width` components, all finite. Any file is safe.
Result<std::vector<Value>> read_accessor(const tinygltf::Model& model, int index, int width);

/// Null if there is none.
template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
  return index >= 0 && index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

}  // namespace riposte::bake
