#include "bake/model/model.hpp"

#include <map>
#include <span>

#include <fmt/core.h>

#include "bake/limits.hpp"
#include "bake/model/accessors.hpp"
#include "bake/model/extensions.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

namespace fs = std::filesystem;

template <class Named>
void make_names_distinct(std::vector<Named>& all) {
  std::map<std::string, int> uses;
  for (const Named& each : all) ++uses[each.name];
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].name.empty() || uses[all[i].name] > 1) all[i].name += fmt::format("#{}", i);
  }
}

template <class Named>
Result<std::size_t> find_named(const std::vector<Named>& all, const std::string& name, const char* noun) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& each : all) names.emplace_back(each.name);
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return Error{fmt::format("has no {} {}{}", noun, in_quotes(name), did_you_mean(name, names))};
}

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

}  // namespace

Result<Model> Model::open(const fs::path& file) {
  Result<Gltf> gltf = Gltf::open(file);
  if (!gltf) return gltf.error();
  Model model;
  model.file_ = std::make_shared<Gltf>(*std::move(gltf));
  Result<> done = model.read_nodes();
  if (done) done = model.read_clips();
  if (!done) return done.error();
  return model;
}

Result<> Model::read_nodes() {
  const GltfJson& nodes = (*file_)["nodes"];
  for (const GltfJson& node : nodes)
    nodes_.push_back({.name = text_of(member(node, "name")), .is_skinned = node.contains("skin")});
  for (std::size_t parent = 0; parent < nodes_.size(); ++parent) {
    for (const GltfJson& each : member(nodes[parent], "children")) {
      const std::size_t child = whole_of(each);
      if (child == not_whole) return Error{fmt::format("is damaged: the children of node {} are malformed", parent)};
      if (child >= nodes_.size() || nodes_[child].parent)
        return Error{fmt::format("is damaged: node {} is missing, or has two parents", child)};
      nodes_[child].parent = parent;
    }
  }
  for (const GltfJson& listed : (*file_)["skins"]) {
    for (const GltfJson& joint : member(listed, "joints")) {
      if (whole_of(joint) < nodes_.size()) nodes_[whole_of(joint)].is_bone = true;
    }
  }
  make_names_distinct(nodes_);
  return Done{};
}

Result<> Model::read_clips() {
  std::map<std::size_t, double> ends;
  for (const GltfJson& animation : (*file_)["animations"]) {
    Clip& clip = clips_.emplace_back(Clip{text_of(member(animation, "name"))});
    for (const GltfJson& sampler : member(animation, "samplers")) {
      const std::size_t input = whole_of(member(sampler, "input"));
      if (!ends.contains(input)) {
        const auto times = read_times(*file_, input);
        if (!times) return times.error();
        ends[input] = times->back();
      }
      clip.seconds = std::max(clip.seconds, ends[input]);
    }
  }
  make_names_distinct(clips_);
  return Done{};
}

Result<std::size_t> Model::find_clip(const std::string& name) const {
  if (!name.empty()) return find_named(clips_, name, "clip");
  if (clips_.size() == 1) return std::size_t{0};
  return Error{clips_.empty() ? "has no clips" : fmt::format("has {} clips; choose one with --clip", clips_.size())};
}

Result<std::size_t> Model::find_node(const std::string& name) const { return find_named(nodes_, name, "node"); }

Result<Chain> Model::at_rest(std::size_t node) const {
  Chain chain;
  for (std::size_t at = node; at < nodes_.size(); at = nodes_[at].parent.value_or(nodes_.size())) {
    if (chain.joints.size() == max_node_depth)
      return Error{fmt::format("has a node that is its own parent, or more than {} deep", max_node_depth)};
    if (!read_joint((*file_)["nodes"][at], chain.joints.emplace_back(Joint{.node = at})))
      return Error{fmt::format("is damaged: the transform of node {} is malformed", at)};
  }
  return chain;
}

Result<Chain> Model::chain(std::size_t node, std::size_t clip) const {
  Result<Chain> chain = at_rest(node);
  if (!chain) return chain;
  const GltfJson& animation = item_at((*file_)["animations"], clip);
  std::size_t keyframes = 0;
  for (const GltfJson& given : member(animation, "channels")) {
    const Target target = target_of(member(given, "target"));
    const auto joint = std::ranges::find(chain->joints, target.node, &Joint::node);
    const bool is_elsewhere = target.node < nodes_.size() && joint == chain->joints.end();
    if (target.property == Target::Property::looks || is_elsewhere) continue;
    if (target.property == Target::Property::unknown || joint == chain->joints.end()) {
      return Error{
          fmt::format("has a channel for {} that Riposte cannot read, and that may move {}; export the clip "
                      "with plain translation, rotation and scale channels",
                      in_quotes(target.name), in_quotes(nodes_[node].name))};
    }
    if (joint->matrix) return Error{"is damaged: a node with a matrix is animated"};
    Channel& channel = channel_for(*joint, target.property);
    const GltfJson& sampler = item_at(member(animation, "samplers"), whole_of(member(given, "sampler")));
    if (const Result<> read = read_channel(*file_, sampler, channel); !read) return read.error();
    keyframes += channel.times.size();
    if (keyframes > max_clip_keyframes)
      return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
  }
  return chain;
}

}  // namespace riposte::bake
