#include "bake/model/scene.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

#include <assimp/config.h>
#include <fmt/format.h>

#include "bake/model/assimp_file.hpp"
#include "bake/model/gltf.hpp"
#include "bake/model/model_file.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

namespace fs = std::filesystem;

Placement combined(const Placement& outer, const Placement& inner) {
  const auto turned = [&](const Point& axis) { return Placement{outer.axes}(axis); };
  return {{turned(inner.axes[0]), turned(inner.axes[1]), turned(inner.axes[2])}, outer(inner.origin)};
}

Placement placement_of(const aiMatrix4x4& m) {
  return {{{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}, {m.a4, m.b4, m.c4}};
}

/// Formats store one turn as different floats. Without this, some vertices would round to different places in each.
Placement tidied(Placement placement) {
  const auto tidy = [](Point& point, double step) {
    for (double* part : {&point.x, &point.y, &point.z}) *part = std::round(*part / step) * step;
  };
  for (Point& axis : placement.axes) {
    if (length(axis) > 0) tidy(axis, std::pow(10, std::ceil(std::log10(length(axis) * 0.9)) - 6));
  }
  tidy(placement.origin, 0.0001);
  return placement;
}

/// From the model's space to Riposte's.
Placement placement_of_file(const aiScene& scene, const SceneCorrection& correction) {
  const Placement y_up{{{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  const Placement z_up{{{{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
  return combined(correction.is_z_up ? z_up : y_up, {stated_axes(scene, correction.scale)});
}

SceneMesh mesh_of(const aiMesh& mesh) {
  SceneMesh read;
  read.vertices.reserve(mesh.mNumVertices);
  for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices))
    read.vertices.push_back({vertex.x, vertex.y, vertex.z});
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3) read.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
  }
  return read;
}

void add_nodes(const aiNode& root, const Placement& of_root, Scene& scene) {
  struct Waiting {
    const aiNode* node = nullptr;
    std::optional<std::size_t> parent;
    Placement placement;
  };
  for (std::vector<Waiting> waiting{{&root, std::nullopt, of_root}}; !waiting.empty();) {
    auto [node, parent, placement] = waiting.back();
    waiting.pop_back();
    const std::string name = node->mName.C_Str();
    if (name.find(pivot_mark) == std::string::npos) {
      scene.nodes.push_back({name,
                             std::exchange(parent, scene.nodes.size()),
                             tidied(placement),
                             extras_of(node->mMetaData),
                             {node->mMeshes, node->mMeshes + node->mNumMeshes}});
    }
    for (unsigned i = node->mNumChildren; i-- > 0;)
      waiting.push_back(
          {node->mChildren[i], parent, combined(placement, placement_of(node->mChildren[i]->mTransformation))});
  }
}

void add_extras(const GltfJson& given, Extras& extras) {
  if (!given.is_object()) return;
  for (const auto& [key, value] : given.items()) {
    if (value.is_boolean()) extras[ascii_lower(key)] = value.get<bool>() ? "1" : "0";
    if (value.is_number()) extras[ascii_lower(key)] = value.dump();
    if (value.is_string()) extras[ascii_lower(key)] = value.get<std::string>();
  }
}

/// An OBJ file may put a face in several groups, as in `g group1 @spawn`. A marker is named by its own alone.
void name_markers_in_groups(Scene& scene) {
  for (SceneNode& node : scene.nodes) {
    const std::size_t mark = node.name.find('@');
    if (mark != std::string::npos && (mark == 0 || node.name[mark - 1] == ' '))
      node.name = node.name.substr(mark, node.name.find(' ', mark) - mark);
  }
}

/// In an OBJ file, objects of one name are one object, so two such markers would become one between them.
Result<> check_marker_names(const fs::path& obj) {
  std::set<std::string> names;
  std::ifstream lines(obj);
  for (std::string line; std::getline(lines, line);) {
    const std::string_view name = line.starts_with("o ") ? trimmed(std::string_view(line).substr(2)) : "";
    if (name.starts_with('@') && !names.emplace(name).second)
      return Error{fmt::format("has two objects named {}; add .001 to the name of one, to make them two markers",
                               in_quotes(name))};
  }
  return Done{};
}

/// Refuses a file whose meshes need an extension that assimp does not read.
Result<Gltf> open_readable_gltf(const fs::path& file) {
  Result<Gltf> opened = Gltf::open(file);
  if (!opened) return opened;
  const Gltf& gltf = *opened;
  if (std::ranges::count(gltf["extensionsRequired"], "EXT_meshopt_compression") > 0)
    return Error{"has meshes that are packed by EXT_meshopt_compression, which is not read; export it without that"};
  if (std::ranges::count(gltf["extensionsUsed"], "EXT_mesh_gpu_instancing") > 0)
    return Error{"has instances in EXT_mesh_gpu_instancing, which is not read; export it without GPU instances"};
  if (std::ranges::count(gltf["extensionsRequired"], "KHR_mesh_quantization") > 0)
    return Error{"has meshes that are packed by KHR_mesh_quantization, which is not read; export it without that"};
  return opened;
}

/// Debian's assimp passes over the extras of glTF, so the nodes get those from the file. It keeps their order.
void add_gltf_extras(const Gltf& gltf, Scene& scene) {
  const GltfJson& nodes = gltf["nodes"];
  const auto children_of = [&](const GltfJson& list) {
    std::vector<std::size_t> children;
    for (const GltfJson& child : list) children.insert(children.begin(), whole_of(child));
    return children;
  };
  std::vector<std::size_t> waiting = children_of(member(item_at(gltf["scenes"], whole_of(gltf["scene"], 0)), "nodes"));
  // Several roots are given one above them.
  for (std::size_t place = waiting.size() == 1 ? 0 : 1; !waiting.empty() && place < scene.nodes.size(); ++place) {
    const GltfJson& node = item_at(nodes, waiting.back());
    waiting.pop_back();
    std::ranges::copy(children_of(member(node, "children")), std::back_inserter(waiting));
    add_extras(member(node, "extras"), scene.nodes[place].extras);
  }
}

}  // namespace

Result<Scene> read_scene(const fs::path& file, const SceneCorrection& correction) {
  const std::string extension = ascii_lower(file.extension().string());
  const bool is_gltf = extension == ".glb" || extension == ".gltf";
  if (const Result<> fits = check_model_file(file); !fits) return fits.error();
  if (!is_gltf && extension != ".fbx" && extension != ".obj")
    return Error{"is not a model: give a .glb, .gltf, .fbx or .obj file"};
  const Result<Gltf> gltf = is_gltf ? open_readable_gltf(file) : Error{};
  if (is_gltf && !gltf) return gltf.error();
  if (const Result<> checked = extension == ".obj" ? check_marker_names(file) : Done{}; !checked)
    return checked.error();

  Assimp::Importer importer;
  for (const char* unwanted :
       {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS})
    importer.SetPropertyBool(unwanted, false);
  const Result<const aiScene*> imported = import_with(importer, file);
  if (!imported) return imported.error();
  const aiScene* read = *imported;

  Scene scene;
  for (const aiMesh* mesh : std::span(read->mMeshes, read->mNumMeshes)) {
    const SceneMesh& added = scene.meshes.emplace_back(mesh_of(*mesh));
    const auto is_astray = [&](const auto& corners) { return std::ranges::max(corners) >= added.vertices.size(); };
    if (std::ranges::any_of(added.triangles, is_astray))
      return Error{"is damaged: a face has a vertex that is not there"};
  }
  // The root of an FBX file is no node of its own. Some releases of assimp turn it to suit the file's axes.
  const Placement of_file = placement_of_file(*read, correction);
  add_nodes(*read->mRootNode,
            extension == ".fbx" ? of_file : combined(of_file, placement_of(read->mRootNode->mTransformation)), scene);
  if (is_gltf) add_gltf_extras(*gltf, scene);
  if (extension == ".obj") name_markers_in_groups(scene);
  // Any other root is named for its file, which must not make it a marker.
  if (!is_gltf) scene.nodes.front().name.clear();
  return scene;
}

}  // namespace riposte::bake
