#include <set>
#include <span>

#include <assimp/config.h>
#include <fmt/core.h>

#include "bake/limits.hpp"
#include "bake/model/assimp_file.hpp"
#include "bake/model/model.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

Joint fixed_joint(std::size_t node, const aiMatrix4x4& m) {
  return {node, {{m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1}}};
}

Value value_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z, 0}; }
Value value_of(const aiQuaternion& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

/// With no keys, the channel stays as it is.
template <class Key>
void copy_keys(const Key* keys, unsigned count, double ticks_a_second, Channel& channel) {
  if (count > 0) channel.values.clear();
  for (const Key& key : std::span(keys, count)) {
    channel.times.push_back(key.mTime / ticks_a_second);
    channel.values.push_back(value_of(key.mValue));
  }
}

class FbxRig : public Rig {
 public:
  Result<> read(const std::filesystem::path& file) {
    importer_.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    const Result<const aiScene*> imported = import_with(importer_, file);
    if (!imported) return imported.error();
    scene_ = *imported;
    read_nodes();
    mark_bones();
    read_textures();
    return read_clips();
  }

  Result<> add_joints(std::size_t node, Chain& chain) const override {
    for (const aiNode* part : parts_[node]) chain.joints.push_back(fixed_joint(node, part->mTransformation));
    add_file_space(node, chain);
    return Done{};
  }

  Result<> animate(Chain& chain, std::size_t clip) override {
    const std::size_t first = chain.joints.front().node;
    chain.joints.clear();
    for (std::size_t node = first; node < nodes.size(); node = nodes[node].parent.value_or(nodes.size())) {
      if (Result<> added = add_moving_joints(node, *scene_->mAnimations[clip], chain); !added) return added;
      add_file_space(node, chain);
    }
    std::size_t keyframes = 0;
    for (const Joint& joint : chain.joints) {
      for (const Channel* channel : {&joint.translation, &joint.rotation, &joint.scale}) {
        if (!std::ranges::is_sorted(channel->times)) return Error{"is damaged: the times of a curve go back"};
        keyframes += channel->times.size();
      }
    }
    if (keyframes <= max_clip_keyframes) return Done{};
    return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
  }

  Result<Skin> skin() override {
    Skin skin(nodes.size());
    for (const aiMesh* mesh : std::span(scene_->mMeshes, scene_->mNumMeshes)) add_skin(*mesh, skin);
    if (std::ranges::all_of(skin, &std::vector<Point>::empty)) return Error{"has no skinned mesh"};
    return skin;
  }

  std::vector<Point> vertices_of(std::size_t node) override {
    std::vector<Point> vertices;
    for (const unsigned index : std::span(parts_[node].front()->mMeshes, parts_[node].front()->mNumMeshes)) {
      const aiMesh& mesh = *scene_->mMeshes[index];
      for (const aiVector3D& at : std::span(mesh.mVertices, mesh.mNumVertices)) vertices.push_back({at.x, at.y, at.z});
    }
    return vertices;
  }

 private:
  static bool is_pivot(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find(pivot_mark) != std::string_view::npos;
  }

  void read_nodes() {
    // The root of an FBX file is no node of its own.
    std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting{{scene_->mRootNode, std::nullopt}};
    while (!waiting.empty()) {
      auto [node, parent] = waiting.back();
      waiting.pop_back();
      if (node != scene_->mRootNode && !is_pivot(*node)) parent = add_node(*node, parent);
      for (unsigned i = node->mNumChildren; i-- > 0;) waiting.emplace_back(node->mChildren[i], parent);
    }
  }

  std::size_t add_node(const aiNode& node, std::optional<std::size_t> parent) {
    const bool is_skinned = std::ranges::any_of(std::span(node.mMeshes, node.mNumMeshes),
                                                [&](unsigned mesh) { return scene_->mMeshes[mesh]->HasBones(); });
    by_name_.emplace(node.mName.C_Str(), nodes.size());
    nodes.push_back({node.mName.C_Str(), parent, is_skinned, false, node.mNumMeshes > 0});
    std::vector<const aiNode*>& parts = parts_.emplace_back(1, &node);
    while (is_pivot(*parts.back()->mParent)) parts.push_back(parts.back()->mParent);
    return nodes.size() - 1;
  }

  /// A skin lists only the bones that it has weights for, so those between two of them are marked too.
  void mark_bones() {
    for (const aiMesh* mesh : std::span(scene_->mMeshes, scene_->mNumMeshes)) {
      for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
        if (const auto found = by_name_.find(bone->mName.C_Str()); found != by_name_.end())
          nodes[found->second].is_bone = true;
      }
    }
    std::vector<bool> is_under_bone(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (const std::optional<std::size_t> parent = nodes[node].parent)
        is_under_bone[node] = nodes[*parent].is_bone || is_under_bone[*parent];
    }
    for (std::size_t node = nodes.size(); node-- > 0;) {
      const std::size_t parent = nodes[node].parent.value_or(node);
      if (nodes[node].is_bone && is_under_bone[parent]) nodes[parent].is_bone = true;
    }
  }

  void read_textures() {
    std::set<std::string> files;
    for (const aiMaterial* material : std::span(scene_->mMaterials, scene_->mNumMaterials)) {
      aiString path;
      if (material->GetTexture(aiTextureType_DIFFUSE, 0, &path) == AI_SUCCESS &&
          scene_->GetEmbeddedTexture(path.C_Str()) == nullptr)
        files.insert(replaced(path.C_Str(), "\\", "/"));
    }
    textures.assign(files.begin(), files.end());
  }

  Result<> read_clips() {
    const std::span takes(scene_->mAnimations, scene_->mNumAnimations);
    std::multiset<std::string> short_names;
    for (const aiAnimation* take : takes) short_names.insert(take_name(take->mName.C_Str()));
    for (const aiAnimation* take : takes) {
      const std::string name = take->mName.C_Str();
      const double seconds = take->mDuration / take->mTicksPerSecond;
      if (!std::isfinite(seconds) || seconds < 0)
        return Error{fmt::format("is damaged: the take {} has no length", in_quotes(name))};
      clips.push_back({short_names.count(take_name(name)) == 1 ? take_name(name) : name, seconds});
    }
    return Done{};
  }

  void add_file_space(std::size_t node, Chain& chain) const {
    if (nodes[node].parent) return;
    const auto [x, y, z] = stated_axes(*scene_, 1);
    chain.joints.push_back({node, {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}}});
  }

  static std::optional<Joint> moving_joint(std::size_t node, const aiNode& part, const aiAnimation& take) {
    const std::span channels(take.mChannels, take.mNumChannels);
    const auto found = std::ranges::find(channels, part.mName, &aiNodeAnim::mNodeName);
    if (found == channels.end()) return std::nullopt;
    const aiNodeAnim& keys = **found;
    Joint joint{node};
    copy_keys(keys.mPositionKeys, keys.mNumPositionKeys, take.mTicksPerSecond, joint.translation);
    copy_keys(keys.mRotationKeys, keys.mNumRotationKeys, take.mTicksPerSecond, joint.rotation);
    copy_keys(keys.mScalingKeys, keys.mNumScalingKeys, take.mTicksPerSecond, joint.scale);
    return joint;
  }

  /// Assimp animates either each of a node's pivots, or the node as a whole. In the second case the keys have all that
  /// its pivots do, such as the PreRotation of a joint from Maya or Mixamo, so those must not be applied again.
  Result<> add_moving_joints(std::size_t node, const aiAnimation& take, Chain& chain) const {
    const std::string name = parts_[node].front()->mName.C_Str();
    const std::string prefix = name + std::string(pivot_mark);
    std::optional<Joint> whole = moving_joint(node, *parts_[node].front(), take);
    if (whole && by_name_.count(name) > 1)
      return Error{
          fmt::format("has two nodes named {}, whose curves cannot be told apart; rename one", in_quotes(name))};
    if (whole) {
      chain.joints.push_back({.node = node, .scale = std::exchange(whole->scale, Joint().scale)});
      // Those keys have the PostRotation, where FBX asks for its inverse. The pivot has that inverse.
      for (const aiNode* part : parts_[node]) {
        if (part->mName.C_Str() == prefix + "PostRotation")
          chain.joints.push_back(fixed_joint(node, part->mTransformation * part->mTransformation));
      }
      chain.joints.push_back(*whole);
    }
    for (const aiNode* part : parts_[node]) {
      if (whole && (part == parts_[node].front() || std::string_view(part->mName.C_Str()).starts_with(prefix)))
        continue;
      chain.joints.push_back(moving_joint(node, *part, take).value_or(fixed_joint(node, part->mTransformation)));
    }
    return Done{};
  }

  void add_skin(const aiMesh& mesh, Skin& skin) const {
    std::vector<std::pair<float, const aiBone*>> heaviest(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId < heaviest.size() && weight.mWeight > heaviest[weight.mVertexId].first)
          heaviest[weight.mVertexId] = {weight.mWeight, bone};
      }
    }
    for (std::size_t vertex = 0; vertex < heaviest.size(); ++vertex) {
      const aiBone* bone = heaviest[vertex].second;
      if (bone == nullptr) continue;
      const auto found = by_name_.find(bone->mName.C_Str());
      if (found == by_name_.end()) continue;
      const aiVector3D at = bone->mOffsetMatrix * mesh.mVertices[vertex];
      if (std::isfinite(at.SquareLength())) skin[found->second].push_back({at.x, at.y, at.z});
    }
  }

  Assimp::Importer importer_;
  const aiScene* scene_ = nullptr;
  std::vector<std::vector<const aiNode*>> parts_;  ///< For each node: itself, and the pivots up to its parent.
  std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace

Result<std::shared_ptr<Rig>> open_fbx_rig(const std::filesystem::path& file) {
  const auto rig = std::make_shared<FbxRig>();
  if (const Result<> done = rig->read(file); !done) return done.error();
  return std::shared_ptr<Rig>(rig);
}

}  // namespace riposte::bake
