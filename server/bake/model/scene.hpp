#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/geometry.hpp"
#include "core/result.hpp"

// The still meshes of a model, whatever its format.

namespace riposte::bake {

/// From a node's own space to Riposte's: metres, with y up and the model's x negated.
struct Placement {
  std::array<Point, 3> axes;
  Point origin;

  Point operator()(const Point& at) const { return origin + axes[0] * at.x + axes[1] * at.y + axes[2] * at.z; }
};

struct SceneMesh {
  std::vector<Point> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct SceneNode {
  std::string name;
  std::optional<std::size_t> parent;  ///< It comes earlier.
  Placement placement;
  std::map<std::string, std::string> extras;  ///< By names in lower case.
  std::vector<std::size_t> meshes;
};

struct Scene {
  std::vector<SceneMesh> meshes;
  std::vector<SceneNode> nodes;
};

/// For what a file leaves unsaid, or says wrongly.
struct SceneCorrection {
  double scale = 1;
  bool is_z_up = false;
};

/// Reads glTF, FBX or OBJ. Errors continue a sentence about the file.
Result<Scene> read_scene(const std::filesystem::path& file, const SceneCorrection& correction);

}  // namespace riposte::bake
