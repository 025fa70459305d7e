#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "bake/geometry.hpp"
#include "core/result.hpp"

// What reading a level and reading an FBX character share. Errors continue a sentence about the file.

namespace riposte::bake {

/// Assimp gives each pivot, offset and fixed turn of an FBX node a node of its own, named `NODE_$AssimpFbx$_PART`.
inline constexpr std::string_view pivot_mark = "_$AssimpFbx$_";

/// By names in lower case.
using Extras = std::map<std::string, std::string>;

Extras extras_of(const aiMetadata* data);

/// Where the file's own axes go in glTF's space. An FBX file states them and its unit. Other formats are like glTF.
std::array<Point, 3> stated_axes(const aiScene& scene, double scale);

/// The scene lasts as long as the importer.
Result<const aiScene*> import_with(Assimp::Importer& importer, const std::filesystem::path& file);

}  // namespace riposte::bake
