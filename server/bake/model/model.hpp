#pragma once

#include "bake/model/rig.hpp"

namespace riposte::bake {

/// The nodes and clips of a glTF, GLB or FBX file. One that has no name, or shares it, is called by its index too, as
/// in `hand#7`. Errors continue a sentence about the file.
class Model {
 public:
  static Result<Model> open(const std::filesystem::path& file);

  const std::vector<Clip>& clips() const { return rig_->clips; }
  const std::vector<Node>& nodes() const { return rig_->nodes; }
  const std::vector<std::string>& textures() const { return rig_->textures; }
  /// With no name, the only one. What stands before a `|`, as in an FBX take, need not be the same.
  Result<std::size_t> find_clip(const std::string& name) const;
  Result<std::size_t> find_node(const std::string& name) const;

  /// The node and its parents as they stand when no clip plays.
  Result<Chain> at_rest(std::size_t node) const;
  /// An error if the clip has a channel that may move them, and cannot be read.
  Result<Chain> chain(std::size_t node, std::size_t clip) const;

  Result<Skin> skin() const { return rig_->skin(); }
  /// Those of the node's own mesh, in its space. A skinned mesh has none.
  std::vector<Point> vertices_of(std::size_t node) const;

 private:
  std::shared_ptr<Rig> rig_;
};

/// `Idle`, for the take `Rig|Idle`.
std::string take_name(const std::string& name);

}  // namespace riposte::bake
