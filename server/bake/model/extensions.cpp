#include "bake/model/extensions.hpp"

#include <algorithm>

#include "io/parse_number.hpp"

namespace riposte::bake {
namespace {

constexpr const char* pointer_extension = "KHR_animation_pointer";

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// `path` is within a node.
Target::Property property_at(std::string_view path) {
  using enum Target::Property;
  if (path == "translation") return translation;
  if (path == "rotation") return rotation;
  if (path == "scale") return scale;
  return starts_with_any(path, {"weights", "extras/", "extensions/KHR_node_visibility/"}) ? looks : unknown;
}

}  // namespace

bool is_understood(std::string_view extension) {
  return extension == meshopt_extension || extension == pointer_extension ||
         starts_with_any(extension, {"KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                     "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_",
                                     "EXT_lights_", "KHR_node_visibility"});
}

Target target_of(const GltfJson& target) {
  const std::string path = text_of(member(target, "path"));
  if (path != "pointer") return {whole_of(member(target, "node")), property_at(path), path};
  const std::string pointer = text_of(member(member(member(target, "extensions"), pointer_extension), "pointer"));
  if (starts_with_any(pointer,
                      {"/materials/", "/cameras/", "/meshes/", "/extensions/KHR_lights_punctual/", "/extras/"}))
    return {.property = Target::Property::looks};
  constexpr std::string_view nodes = "/nodes/";
  const std::size_t slash = pointer.find('/', nodes.size());
  if (!pointer.starts_with(nodes) || slash == std::string::npos) return {.name = pointer};
  const auto node = io::parse_number<std::size_t>(std::string_view(pointer).substr(nodes.size(), slash - nodes.size()));
  return {node.value_or(not_whole), property_at(std::string_view(pointer).substr(slash + 1)), pointer};
}

}  // namespace riposte::bake
