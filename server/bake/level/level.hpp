#pragma once

#include <set>
#include <string>
#include <vector>

#include "bake/model/scene.hpp"
#include "core/bytes.hpp"
#include "pack/load/source.hpp"

namespace riposte::bake {

struct LevelRequest {
  std::string arena;
  // Patterns for the names of nodes. Each also applies to the nodes below.
  std::vector<std::string> skipped;
  std::vector<std::string> only_bodies;
  std::vector<std::string> only_shots;
};

struct BakedLevel {
  Bytes bytes;
  std::size_t triangles = 0;
  std::size_t dropped = 0;  ///< For being doubled, or for having no area.
  Point size;
  std::vector<pack::SourceTable> tables;  ///< The arena's row, and then those of its markers.
  std::vector<std::string> warnings;
  std::set<std::string> marker_meshes;  ///< Patterns for the markers that are meshes, which are not to be drawn.
};

/// Errors continue a sentence about the model's file.
Result<BakedLevel> bake_level(const Scene& scene, const LevelRequest& request);

}  // namespace riposte::bake
