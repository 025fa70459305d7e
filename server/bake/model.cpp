#include "bake/model.hpp"

#include <map>

#include <fmt/core.h>

#include "bake/accessors.hpp"
#include "bake/limits.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::bake {
namespace {

namespace fs = std::filesystem;

/// Gives the loader the plain files that a model names, as far as the limit allows.
struct SideFiles {
  std::size_t bytes_left = 0;

  static bool exists(const std::string& path, void* /*self*/) {
    std::error_code unknown;
    return fs::is_regular_file(path, unknown);
  }
  static std::string expand(const std::string& path, void* /*self*/) { return path; }
  static bool read(std::vector<unsigned char>* bytes, std::string* error, const std::string& path, void* self) {
    std::size_t& left = static_cast<SideFiles*>(self)->bytes_left;
    const Result<std::string> text = io::read_file(path, left);
    if (!text) {
      *error += text.error().message;
      return false;
    }
    left -= text->size();
    bytes->assign(text->begin(), text->end());
    return true;
  }
};

Result<> load(const fs::path& file, tinygltf::Model& model) {
  const Result<std::string> bytes = io::read_file(file, max_model_bytes);
  if (!bytes) return bytes.error();
  const bool is_binary = bytes->starts_with("glTF");
  if (!is_binary && bytes->find("\"asset\"") == std::string::npos)
    return Error{"is not a glTF or GLB file; export the animation as glTF 2.0"};
  SideFiles neighbours{max_model_bytes - bytes->size()};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks({SideFiles::exists, SideFiles::expand, SideFiles::read, nullptr, &neighbours});
  loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                           void*) { return true; },
                        nullptr);
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes->size());
  const std::string folder = fs::absolute(file).parent_path().string();
  const bool loaded =
      is_binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                              reinterpret_cast<const unsigned char*>(bytes->data()), size, folder)
                : loader.LoadASCIIFromString(&model, &error, &warning, bytes->data(), size, folder);
  if (!loaded)
    return Error{"cannot be read as glTF: " +
                 printable(trimmed(error.substr(0, std::min<std::size_t>(error.find('\n'), 300))))};
  for (const std::string& extension : model.extensionsRequired) {
    if (extension.ends_with("meshopt_compression")) return Error{"is compressed with meshopt; export it without"};
  }
  return Done{};
}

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

Result<std::vector<double>> read_times(const tinygltf::Model& model, int accessor) {
  const auto values = read_accessor(model, accessor, 1);
  if (!values) return values.error();
  std::vector<double> times;
  for (const Value& value : *values) times.push_back(value[0]);
  if (!std::ranges::is_sorted(times))
    return Error{fmt::format("is damaged: the times in accessor {} go back", accessor)};
  return times;
}

Result<> read_channel(const tinygltf::Model& model, const tinygltf::AnimationSampler* sampler, Channel& channel) {
  static const std::map<std::string, Interpolation> kinds{
      {"LINEAR", Interpolation::linear}, {"STEP", Interpolation::step}, {"CUBICSPLINE", Interpolation::cubic}};
  if (sampler == nullptr || !kinds.contains(sampler->interpolation))
    return Error{"is damaged: a channel has no linear, step or cubic sampler"};
  auto times = read_times(model, sampler->input);
  if (!times) return times.error();
  auto values = read_accessor(model, sampler->output, channel.is_rotation ? 4 : 3);
  if (!values) return values.error();
  channel = {channel.is_rotation, kinds.at(sampler->interpolation), *std::move(times), *std::move(values)};
  if (channel.values.size() == channel.times.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1))
    return Done{};
  return Error{fmt::format("is damaged: accessor {} does not have a value for each time", sampler->output)};
}

Joint at_rest(const tinygltf::Node& node) {
  Joint joint;
  const auto take = [](const std::vector<double>& given, std::size_t size, auto& into) {
    if (given.size() == size) std::ranges::copy(given, into.begin());
  };
  if (node.matrix.size() == 16) take(node.matrix, 16, joint.matrix.emplace());
  take(node.translation, 3, joint.translation.values.front());
  take(node.rotation, 4, joint.rotation.values.front());
  take(node.scale, 3, joint.scale.values.front());
  return joint;
}

/// Null for what does not move a node, such as a morph's weights.
Channel* channel_for(Joint& joint, const std::string& path) {
  if (path == "translation") return &joint.translation;
  if (path == "rotation") return &joint.rotation;
  return path == "scale" ? &joint.scale : nullptr;
}

}  // namespace

Result<Model> Model::open(const fs::path& file) {
  auto loaded = std::make_shared<tinygltf::Model>();
  Result<> done = load(file, *loaded);
  Model model;
  model.file_ = loaded;
  if (done) done = model.read_nodes();
  if (done) done = model.read_clips();
  if (!done) return done.error();
  return model;
}

Result<> Model::read_nodes() {
  for (const tinygltf::Node& node : file_->nodes) nodes_.push_back({node.name});
  for (std::size_t parent = 0; parent < nodes_.size(); ++parent) {
    for (const int child : file_->nodes[parent].children) {
      if (item_at(nodes_, child) == nullptr || item_at(nodes_, child)->parent)
        return Error{fmt::format("is damaged: node {} is missing, or has two parents", child)};
      nodes_[static_cast<std::size_t>(child)].parent = parent;
    }
  }
  make_names_distinct(nodes_);
  return Done{};
}

Result<> Model::read_clips() {
  std::map<int, double> ends;
  for (const tinygltf::Animation& animation : file_->animations) {
    Clip& clip = clips_.emplace_back(Clip{animation.name});
    for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
      if (!ends.contains(sampler.input)) {
        const auto times = read_times(*file_, sampler.input);
        if (!times) return times.error();
        ends[sampler.input] = times->back();
      }
      clip.seconds = std::max(clip.seconds, ends[sampler.input]);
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

Result<Chain> Model::chain(std::size_t node, std::size_t clip) const {
  Chain chain;
  std::map<std::size_t, std::size_t> places;
  for (std::size_t at = node; at < nodes_.size(); at = nodes_[at].parent.value_or(nodes_.size())) {
    if (chain.joints.size() == max_node_depth)
      return Error{fmt::format("has a node that is its own parent, or more than {} deep", max_node_depth)};
    places[at] = chain.joints.size();
    chain.joints.push_back(at_rest(file_->nodes[at]));
  }
  const tinygltf::Animation& animation = file_->animations.at(clip);
  std::size_t keyframes = 0;
  for (const tinygltf::AnimationChannel& given : animation.channels) {
    const auto place = places.find(static_cast<std::size_t>(given.target_node));
    Channel* channel = place == places.end() ? nullptr : channel_for(chain.joints[place->second], given.target_path);
    if (channel == nullptr) continue;
    if (chain.joints[place->second].matrix) return Error{"is damaged: a node with a matrix is animated"};
    if (const Result<> read = read_channel(*file_, item_at(animation.samplers, given.sampler), *channel); !read)
      return read.error();
    keyframes += channel->times.size();
    if (keyframes > max_clip_keyframes)
      return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
  }
  return chain;
}

}  // namespace riposte::bake
