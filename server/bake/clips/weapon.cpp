#include "bake/clips/weapon.hpp"

#include <fmt/core.h>

#include "bake/clips/capsule.hpp"
#include "bake/limits.hpp"
#include "core/text.hpp"

namespace riposte::bake {
namespace {

/// The tip is the middle of all that is at least this share as far from the grip as anything is. So it lies between
/// the two heads of an axe, and does not hang on how finely a format divides the mesh.
constexpr double share_of_reach = 0.95;

/// In its own space: its skin, or else the meshes on it and below it.
std::vector<Point> points_on(const Model& model, std::size_t node) {
  if (model.nodes()[node].is_bone) {
    if (Result<Skin> skin = model.skin(); skin && !(*skin)[node].empty()) return std::move((*skin)[node]);
  }
  std::vector<Point> points;
  for (std::size_t part = 0; part < model.nodes().size(); ++part) {
    if (!model.nodes()[part].has_mesh || !is_within(model, part, node)) continue;
    const Result<Chain> rest = model.at_rest(part);
    if (!rest) continue;
    const Chain to_node = rest->up_to(node);
    for (const Point& vertex : model.vertices_of(part)) points.push_back(to_node.carry({vertex, vertex}, 0).base);
  }
  return points;
}

/// Where the nearest bone is, in the node's own space. A mesh may have its origin anywhere.
Point grip_of(const Model& model, std::size_t node, const Chain& rest) {
  const auto bone =
      std::ranges::find_if(rest.joints, [&](const Joint& each) { return model.nodes()[each.node].is_bone; });
  if (bone == rest.joints.end() || bone->node == node) return {};
  const Chain to_bone = rest.up_to(bone->node);
  const Point origin = to_bone.carry({}, 0).base;
  const auto along = [&](const Point& axis) {
    const Point carried = to_bone.carry({{}, axis}, 0).tip - origin;
    return -dot(origin, carried) / dot(carried, carried);
  };
  return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

}  // namespace

bool is_within(const Model& model, std::size_t node, std::size_t top) {
  for (std::size_t depth = 0; node != top && depth < max_node_depth; ++depth)
    node = model.nodes()[node].parent.value_or(node);
  return node == top;
}

Result<Blade> blade_of(const Model& model, std::size_t node) {
  const Result<Chain> rest = model.at_rest(node);
  if (!rest) return rest.error();
  const Point scale = rest->scale_at(0);
  const Point grip = multiplied(grip_of(model, node, *rest), scale);
  std::vector<Point> points = points_on(model, node);
  double reach = 0;
  for (Point& point : points) {
    point = multiplied(point, scale);
    reach = std::max(reach, length(point - grip));
  }
  std::erase_if(points, [&](const Point& point) { return !(length(point - grip) >= reach * share_of_reach); });
  if (points.empty() || !(reach > 0) || !std::isfinite(reach)) {
    return Error{fmt::format("has no mesh that can be read on {}, so the blade's tip must be given",
                             in_quotes(model.nodes()[node].name))};
  }
  const Blade end = bounds_of(points);
  const Point way = (end.base + end.tip) * 0.5 - grip;
  // A staff that is held by its middle has two ends.
  if (length(way) < reach / 2) {
    const Point first = std::ranges::max(points, {}, [&](const Point& point) { return length(point - grip); });
    return Blade{std::ranges::max(points, {}, [&](const Point& point) { return length(point - first); }), first};
  }
  return Blade{grip, grip + way * (reach / length(way))};
}

}  // namespace riposte::bake
