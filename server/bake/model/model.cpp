#include "bake/model/model.hpp"

#include <map>

#include <fmt/core.h>

#include "bake/limits.hpp"
#include "bake/model/model_file.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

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

}  // namespace

std::string take_name(const std::string& name) { return name.substr(name.rfind('|') + 1); }

Result<Model> Model::open(const std::filesystem::path& file) {
  if (const Result<> checked = check_model_file(file); !checked) return checked.error();
  auto rig = ascii_lower(file.extension().string()) == ".fbx" ? open_fbx_rig(file) : open_gltf_rig(file);
  if (!rig) return rig.error();
  Model model;
  model.rig_ = *std::move(rig);
  make_names_distinct(model.rig_->nodes);
  make_names_distinct(model.rig_->clips);
  return model;
}

Result<std::size_t> Model::find_clip(const std::string& name) const {
  if (name.empty() && clips().size() == 1) return std::size_t{0};
  if (name.empty())
    return Error{clips().empty() ? "has no clips"
                                 : fmt::format("has {} clips; choose one with --clip", clips().size())};
  const auto is_its_take = [&](const Clip& clip) { return take_name(clip.name) == take_name(name); };
  if (std::ranges::count_if(clips(), is_its_take) != 1) return find_named(clips(), name, "clip");
  return static_cast<std::size_t>(std::ranges::find_if(clips(), is_its_take) - clips().begin());
}

Result<std::size_t> Model::find_node(const std::string& name) const { return find_named(nodes(), name, "node"); }

Result<Chain> Model::at_rest(std::size_t node) const {
  Chain chain;
  std::size_t depth = 0;
  for (std::size_t at = node; at < nodes().size(); at = nodes()[at].parent.value_or(nodes().size())) {
    if (++depth > max_node_depth)
      return Error{fmt::format("has a node that is its own parent, or more than {} deep", max_node_depth)};
    if (const Result<> added = rig_->add_joints(at, chain); !added) return added.error();
  }
  return chain;
}

Result<Chain> Model::chain(std::size_t node, std::size_t clip) const {
  Result<Chain> chain = at_rest(node);
  if (!chain) return chain;
  if (const Result<> animated = rig_->animate(*chain, clip); !animated) return animated.error();
  return chain;
}

std::vector<Point> Model::vertices_of(std::size_t node) const {
  return nodes()[node].is_skinned ? std::vector<Point>() : rig_->vertices_of(node);
}

}  // namespace riposte::bake
