#include <map>
#include <span>

#include <fmt/core.h>

#include "bake/limits.hpp"
#include "bake/model/accessors.hpp"
#include "bake/model/extensions.hpp"
#include "bake/model/rig.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

Result<std::vector<double>> read_times(Gltf& file, std::size_t accessor) {
  const auto values = read_accessor(file, accessor, 1);
  if (!values) return values.error();
  std::vector<double> times;
  for (const Value& value : *values) times.push_back(value[0]);
  if (!std::ranges::is_sorted(times))
    return Error{fmt::format("is damaged: the times in accessor {} go back", accessor)};
  return times;
}

Result<> read_channel(Gltf& file, const GltfJson& sampler, Channel& channel) {
  static const std::map<std::string, Interpolation> kinds{
      {"LINEAR", Interpolation::linear}, {"STEP", Interpolation::step}, {"CUBICSPLINE", Interpolation::cubic}};
  const auto kind = kinds.find(sampler.contains("interpolation") ? text_of(sampler["interpolation"]) : "LINEAR");
  if (sampler.is_null() || kind == kinds.end())
    return Error{"is damaged: a channel has no linear, step or cubic sampler"};
  if (!channel.times.empty()) return Error{"is damaged: two channels of a clip move a node in the same way"};
  auto times = read_times(file, whole_of(member(sampler, "input")));
  if (!times) return times.error();
  const std::size_t output = whole_of(member(sampler, "output"));
  auto values = read_accessor(file, output, channel.is_rotation ? 4 : 3);
  if (!values) return values.error();
  channel = {channel.is_rotation, kind->second, *std::move(times), *std::move(values)};
  if (channel.values.size() == channel.times.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1))
    return Done{};
  return Error{fmt::format("is damaged: accessor {} does not have a value for each time", output)};
}

/// False if they are given, but are not so many numbers.
bool read_numbers(const GltfJson& given, std::span<double> into) {
  if (given.is_null()) return true;
  if (!given.is_array() || given.size() != into.size() ||
      !std::all_of(given.begin(), given.end(), [](const GltfJson& each) { return each.is_number(); }))
    return false;
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = given[i].get<double>();
  return true;
}

bool read_joint(const GltfJson& node, Joint& joint) {
  return (!node.contains("matrix") || read_numbers(node["matrix"], joint.matrix.emplace())) &&
         read_numbers(member(node, "translation"), std::span(joint.translation.values.front()).first(3)) &&
         read_numbers(member(node, "rotation"), joint.rotation.values.front()) &&
         read_numbers(member(node, "scale"), std::span(joint.scale.values.front()).first(3));
}

Channel& channel_for(Joint& joint, Target::Property property) {
  if (property == Target::Property::translation) return joint.translation;
  return property == Target::Property::rotation ? joint.rotation : joint.scale;
}

class GltfRig : public Rig {
 public:
  explicit GltfRig(Gltf file) : file_(std::move(file)) {}

  Result<> read_nodes() {
    const GltfJson& given = file_["nodes"];
    for (const GltfJson& node : given) {
      nodes.push_back({.name = text_of(member(node, "name")),
                       .is_skinned = node.contains("skin"),
                       .has_mesh = node.contains("mesh")});
    }
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
      for (const GltfJson& each : member(given[parent], "children")) {
        const std::size_t child = whole_of(each);
        if (child == not_whole) return Error{fmt::format("is damaged: the children of node {} are malformed", parent)};
        if (child >= nodes.size() || nodes[child].parent)
          return Error{fmt::format("is damaged: node {} is missing, or has two parents", child)};
        nodes[child].parent = parent;
      }
    }
    for (const GltfJson& listed : file_["skins"]) {
      for (const GltfJson& joint : member(listed, "joints")) {
        if (whole_of(joint) < nodes.size()) nodes[whole_of(joint)].is_bone = true;
      }
    }
    return Done{};
  }

  Result<> read_clips() {
    std::map<std::size_t, double> ends;
    for (const GltfJson& animation : file_["animations"]) {
      Clip& clip = clips.emplace_back(Clip{text_of(member(animation, "name"))});
      for (const GltfJson& sampler : member(animation, "samplers")) {
        const std::size_t input = whole_of(member(sampler, "input"));
        if (!ends.contains(input)) {
          const auto times = read_times(file_, input);
          if (!times) return times.error();
          ends[input] = times->back();
        }
        clip.seconds = std::max(clip.seconds, ends[input]);
      }
    }
    return Done{};
  }

  Result<> add_joints(std::size_t node, Chain& chain) const override {
    if (read_joint(file_["nodes"][node], chain.joints.emplace_back(Joint{.node = node}))) return Done{};
    return Error{fmt::format("is damaged: the transform of node {} is malformed", node)};
  }

  Result<> animate(Chain& chain, std::size_t clip) override {
    const GltfJson& animation = item_at(file_["animations"], clip);
    std::size_t keyframes = 0;
    for (const GltfJson& given : member(animation, "channels")) {
      const Target target = target_of(member(given, "target"));
      const auto joint = std::ranges::find(chain.joints, target.node, &Joint::node);
      const bool is_elsewhere = target.node < nodes.size() && joint == chain.joints.end();
      if (target.property == Target::Property::looks || is_elsewhere) continue;
      if (target.property == Target::Property::unknown || joint == chain.joints.end()) {
        return Error{
            fmt::format("has a channel for {} that Riposte cannot read, and that may move {}; export the clip "
                        "with plain translation, rotation and scale channels",
                        in_quotes(target.name), in_quotes(nodes[chain.joints.front().node].name))};
      }
      if (joint->matrix) return Error{"is damaged: a node with a matrix is animated"};
      Channel& channel = channel_for(*joint, target.property);
      const GltfJson& sampler = item_at(member(animation, "samplers"), whole_of(member(given, "sampler")));
      if (Result<> read = read_channel(file_, sampler, channel); !read) return read;
      keyframes += channel.times.size();
      if (keyframes > max_clip_keyframes)
        return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
    }
    return Done{};
  }

  Result<Skin> skin() override { return read_skin(file_); }

  std::vector<Point> vertices_of(std::size_t node) override {
    std::vector<Point> vertices;
    const GltfJson& mesh = item_at(file_["meshes"], whole_of(member(file_["nodes"][node], "mesh")));
    for (const GltfJson& primitive : member(mesh, "primitives")) {
      // Primitives may share their vertices, so a small file can have any number of them.
      if (vertices.size() > max_model_bytes / sizeof(Point)) break;
      const std::size_t accessor = whole_of(member(member(primitive, "attributes"), "POSITION"));
      if (!item_at(file_["accessors"], accessor).contains("bufferView")) continue;
      const auto places = read_accessor(file_, accessor, 3);
      for (const Value& at : places ? *places : std::vector<Value>()) vertices.push_back({at[0], at[1], at[2]});
    }
    return vertices;
  }

 private:
  Gltf file_;  ///< It keeps the buffers that have been read so far.
};

}  // namespace

Result<std::shared_ptr<Rig>> open_gltf_rig(const std::filesystem::path& file) {
  Result<Gltf> gltf = Gltf::open(file);
  if (!gltf) return gltf.error();
  const auto rig = std::make_shared<GltfRig>(*std::move(gltf));
  Result<> done = rig->read_nodes();
  if (done) done = rig->read_clips();
  if (!done) return done.error();
  return std::shared_ptr<Rig>(rig);
}

}  // namespace riposte::bake
