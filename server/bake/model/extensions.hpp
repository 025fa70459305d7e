#pragma once

#include "bake/model/gltf.hpp"

// What glTF's extensions mean for the movement of a node.

namespace riposte::bake {

inline constexpr const char* meshopt_extension = "EXT_meshopt_compression";

/// Whether it is read, or is known to bear only on how a model looks.
bool is_understood(std::string_view extension);

/// What a channel of a clip animates.
struct Target {
  enum class Property : std::uint8_t { translation, rotation, scale, looks, unknown };

  std::size_t node = not_whole;
  Property property = Property::unknown;
  std::string name;  ///< For messages.
};

/// From a channel's `target`, in the plain form or that of KHR_animation_pointer.
Target target_of(const GltfJson& target);

}  // namespace riposte::bake
