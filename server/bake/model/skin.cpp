#include "bake/model/skin.hpp"

#include <fmt/core.h>

#include "bake/limits.hpp"
#include "bake/model/accessors.hpp"

namespace riposte::bake {
namespace {

/// Adds the vertices of one primitive. `binds` has the four columns of each joint's inverse bind matrix.
bool add_vertices(Gltf& file, const GltfJson& attributes, const GltfJson& joints, const std::vector<Value>& binds,
                  Skin& skin) {
  const auto places = read_accessor(file, whole_of(member(attributes, "POSITION")), 3);
  const auto followed = read_accessor(file, whole_of(member(attributes, "JOINTS_0")), 4);
  const auto weights = read_accessor(file, whole_of(member(attributes, "WEIGHTS_0")), 4);
  if (!places || !followed || !weights || followed->size() != places->size() || weights->size() != places->size())
    return false;
  for (std::size_t i = 0; i < places->size(); ++i) {
    const Value& shares = (*weights)[i];
    const auto heaviest = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
    if (shares.at(heaviest) <= 0) continue;
    const double number = (*followed)[i].at(heaviest);
    if (number < 0 || number >= static_cast<double>(joints.size())) return false;
    const auto joint = static_cast<std::size_t>(number);
    const std::size_t node = whole_of(item_at(joints, joint));
    if (node >= skin.size()) return false;
    const auto column = [&](std::size_t which) {
      const Value& numbers = binds[4 * joint + which];
      return Point{numbers[0], numbers[1], numbers[2]};
    };
    const Value& at = (*places)[i];
    skin[node].push_back(column(0) * at[0] + column(1) * at[1] + column(2) * at[2] + column(3));
  }
  return true;
}

Result<std::vector<Value>> binds_of(Gltf& file, const GltfJson& listed) {
  const GltfJson& given = member(listed, "inverseBindMatrices");
  if (!given.is_null()) return read_matrix_columns(file, whole_of(given));
  std::vector<Value> columns(4 * member(listed, "joints").size());
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].at(i % 4) = 1;
  return columns;
}

}  // namespace

Result<Skin> read_skin(Gltf& file) {
  Skin skin(file["nodes"].size());
  std::size_t vertices = 0;
  for (const GltfJson& node : file["nodes"]) {
    if (member(node, "skin").is_null()) continue;
    const GltfJson& listed = item_at(file["skins"], whole_of(member(node, "skin")));
    const GltfJson& joints = member(listed, "joints");
    const Error unreadable{"has a skinned mesh that is damaged or missing"};
    const auto binds = binds_of(file, listed);
    if (!binds || binds->size() < 4 * joints.size()) return unreadable;
    for (const GltfJson& primitive : member(item_at(file["meshes"], whole_of(member(node, "mesh"))), "primitives")) {
      const GltfJson& attributes = member(primitive, "attributes");
      const GltfJson& places = item_at(file["accessors"], whole_of(member(attributes, "POSITION")));
      if (!places.contains("bufferView") && member(primitive, "extensions").contains("KHR_draco_mesh_compression"))
        return Error{"has a skinned mesh that is packed by Draco, which is not read"};
      vertices += whole_of(member(places, "count"), 0);
      // Meshes may share their vertices, so a small file can have any number of them.
      if (vertices > max_model_bytes / sizeof(Point)) return Error{"has too many skinned vertices to read"};
      if (!add_vertices(file, attributes, joints, *binds, skin)) return unreadable;
    }
  }
  if (vertices == 0) return Error{"has no skinned mesh"};
  return skin;
}

}  // namespace riposte::bake
