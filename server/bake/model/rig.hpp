#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "bake/model/chain.hpp"
#include "bake/model/skin.hpp"

namespace riposte::bake {

struct Clip {
  std::string name;
  double seconds = 0;  ///< From 0 to its last keyframe, or the length of an FBX take.
};

struct Node {
  std::string name;
  std::optional<std::size_t> parent;
  bool is_skinned = false;  ///< Its mesh follows bones, and not the node itself.
  bool is_bone = false;     ///< Some skin lists it.
  bool has_mesh = false;
};

/// What `Model` needs of one file format. Its space is glTF's: right-handed, in metres, with y up.
class Rig {
 public:
  Rig() = default;
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  virtual ~Rig() = default;

  /// Adds how the node stands in its parent when no clip plays.
  virtual Result<> add_joints(std::size_t node, Chain& chain) const = 0;
  /// Gives a chain that is at rest the movement that the clip has.
  virtual Result<> animate(Chain& chain, std::size_t clip) = 0;
  virtual Result<Skin> skin() = 0;
  /// The vertices of a mesh that is not skinned, in its node's space.
  virtual std::vector<Point> vertices_of(std::size_t node) = 0;

  std::vector<Clip> clips;
  std::vector<Node> nodes;
  std::vector<std::string> textures;  ///< The image files that colour an FBX model and are not within it.
};

Result<std::shared_ptr<Rig>> open_gltf_rig(const std::filesystem::path& file);
Result<std::shared_ptr<Rig>> open_fbx_rig(const std::filesystem::path& file);

}  // namespace riposte::bake
