#pragma once

#include <filesystem>
#include <memory>

#include "bake/model/chain.hpp"
#include "bake/model/skin.hpp"
#include "core/result.hpp"

namespace riposte::bake {

struct Clip {
  std::string name;
  double seconds = 0;  ///< From 0 to its last keyframe.
};

struct Node {
  std::string name;
  std::optional<std::size_t> parent;
  bool is_skinned = false;  ///< Its mesh follows bones, and not the node itself.
  bool is_bone = false;     ///< Some skin lists it.
};

/// The nodes and clips of a glTF or GLB file. One that has no name, or shares it, is called by its index too, as in
/// `hand#7`. Errors continue a sentence about the file.
class Model {
 public:
  static Result<Model> open(const std::filesystem::path& file);

  const std::vector<Clip>& clips() const { return clips_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  /// With no name, the only one.
  Result<std::size_t> find_clip(const std::string& name) const;
  Result<std::size_t> find_node(const std::string& name) const;

  /// The node and its parents as they stand when no clip plays.
  Result<Chain> at_rest(std::size_t node) const;
  /// An error if the clip has a channel that may move them, and cannot be read.
  Result<Chain> chain(std::size_t node, std::size_t clip) const;

  Result<Skin> skin() const { return read_skin(*file_); }

 private:
  Result<> read_nodes();
  Result<> read_clips();

  std::shared_ptr<Gltf> file_;  ///< It keeps the buffers that have been read so far.
  std::vector<Clip> clips_;
  std::vector<Node> nodes_;
};

}  // namespace riposte::bake
