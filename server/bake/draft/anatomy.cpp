#include "bake/draft/anatomy.hpp"

#include <numeric>
#include <tuple>

#include "bake/clips/weapon.hpp"
#include "bake/draft/names.hpp"

namespace riposte::bake {
namespace {

constexpr std::string_view weapon_words =
    "weapon sword blade axe mace hammer club spear staff dagger knife katana rapier sabre saber scythe halberd";
constexpr std::string_view shield_words = "shield buckler";
constexpr std::string_view two_hand_words = "2h greatsword greataxe";
/// Those of the nodes that only steer a limb.
constexpr std::string_view control_words = "ik pole target ctrl control";

template <class Test>
std::vector<std::size_t> nodes_where(const Model& model, Test test) {
  std::vector<std::size_t> found(model.nodes().size());
  std::iota(found.begin(), found.end(), std::size_t{0});
  std::erase_if(found, [&](std::size_t node) { return !test(node); });
  return found;
}

/// Those that are not below another of them.
std::vector<std::size_t> topmost(const Model& model, const std::vector<std::size_t>& nodes) {
  std::vector<std::size_t> tops;
  std::ranges::copy_if(nodes, std::back_inserter(tops), [&](std::size_t node) {
    return std::ranges::none_of(nodes,
                                [&](std::size_t other) { return other != node && is_within(model, node, other); });
  });
  return tops;
}

Point place_at_rest(const Model& model, std::size_t node) {
  const Result<Chain> rest = model.at_rest(node);
  return rest ? rest->carry({}, 0).base : Point{};
}

/// From the character's right to its left. A model faces +z, so its right is toward -x.
std::vector<std::size_t> find_hands(const Model& model) {
  std::vector<std::size_t> hands =
      topmost(model, nodes_where(model, [&](std::size_t node) {
                const Node& each = model.nodes()[node];
                return !each.is_skinned && says(each.name, "hand lhand rhand wrist") && !says(each.name, control_words);
              }));
  std::ranges::stable_sort(hands, {}, [&](std::size_t hand) { return place_at_rest(model, hand).x; });
  return hands;
}

/// Meshes, and bones that a weapon is skinned to.
std::vector<std::size_t> held_by(const Model& model, std::size_t hand) {
  return topmost(model, nodes_where(model, [&](std::size_t node) {
                   const Node& each = model.nodes()[node];
                   if (node == hand || each.is_skinned || !is_within(model, node, hand)) return false;
                   if (each.has_mesh) return true;
                   const Result<Skin> skin = each.is_bone && says(each.name, weapon_words) ? model.skin() : Error{};
                   return skin && !(*skin)[node].empty();
                 }));
}

std::optional<std::size_t> choose_weapon(const Model& model, std::span<const std::size_t> hands) {
  std::optional<std::size_t> best;
  const auto merit = [&](std::size_t node) {
    const std::string& name = model.nodes()[node].name;
    return std::tuple{says(name, weapon_words), !says(name, "offhand"), !says(name, two_hand_words)};
  };
  for (const std::size_t hand : hands) {
    for (const std::size_t node : held_by(model, hand)) {
      if (!says(model.nodes()[node].name, shield_words) && (!best || merit(node) > merit(*best))) best = node;
    }
  }
  return best;
}

}  // namespace

Arms find_arms(const Model& model, std::optional<std::size_t> weapon) {
  const std::vector<std::size_t> hands = find_hands(model);
  if (!weapon) weapon = choose_weapon(model, hands);
  Arms arms{weapon};
  if (!weapon && !hands.empty()) arms.blade = hands.front();
  const bool takes_both = weapon && says(model.nodes()[*weapon].name, two_hand_words);
  for (const std::size_t hand : hands) {
    const std::vector<std::size_t> held = held_by(model, hand);
    auto kept = std::ranges::find_if(held, [&](std::size_t node) { return weapon && is_within(model, *weapon, node); });
    if (kept == held.end() && !takes_both)
      kept = std::ranges::max_element(held, {},
                                      [&](std::size_t node) { return says(model.nodes()[node].name, shield_words); });
    std::ranges::copy_if(held, std::back_inserter(arms.hidden),
                         [&](std::size_t node) { return kept == held.end() || node != *kept; });
  }
  return arms;
}

double travel_of(const Model& model, std::size_t node, std::size_t clip) {
  const Result<Chain> chain = model.chain(node, clip);
  if (!chain) return 0;
  const Point way = chain->carry({}, model.clips()[clip].seconds).base - chain->carry({}, 0).base;
  return std::hypot(way.x, way.z);
}

std::optional<std::size_t> find_root(const Model& model, std::span<const std::size_t> clips) {
  std::vector<std::size_t> hips =
      topmost(model, nodes_where(model, [&](std::size_t node) {
                return !model.nodes()[node].is_skinned && says(model.nodes()[node].name, "hips hip pelvis");
              }));
  if (hips.empty()) hips = find_hands(model);
  const Result<Chain> rest = hips.empty() ? Error{} : model.at_rest(hips.front());
  if (!rest) return std::nullopt;
  const std::vector<Joint> downward(rest->joints.rbegin(), rest->joints.rend());
  // Less than this is the sway of a clip that plays in place.
  const double least = 0.2 * std::abs(place_at_rest(model, hips.front()).y);
  for (const Joint& joint : downward) {
    if (std::ranges::any_of(clips, [&](std::size_t clip) { return travel_of(model, joint.node, clip) > least; }))
      return joint.node;
  }
  const auto named = std::ranges::find_if(
      rest->joints, [&](const Joint& joint) { return says(model.nodes()[joint.node].name, "root"); });
  return named == rest->joints.end() ? std::nullopt : std::optional(named->node);
}

std::optional<BodySize> measure_body(const Model& model, std::size_t clip) {
  const std::vector<std::size_t> hands = find_hands(model);
  const Result<Skin> skin = model.skin();
  double height = 0;
  std::vector<double> distances;
  for (std::size_t node = 0; node < model.nodes().size(); ++node) {
    if (std::ranges::any_of(hands, [&](std::size_t hand) { return is_within(model, node, hand); })) continue;
    const std::vector<Point> points = skin ? (*skin)[node] : model.vertices_of(node);
    const Result<Chain> chain = points.empty() ? Error{} : model.chain(node, clip);
    if (!chain) continue;
    for (const Point& point : points) {
      const Point at = chain->carry({point, point}, 0).base;
      if (!std::isfinite(length(at))) continue;
      height = std::max(height, at.y);
      distances.push_back(std::hypot(at.x, at.z));
    }
  }
  if (distances.empty()) return std::nullopt;
  // An elbow or a toe may stick out of the body.
  const auto most = distances.begin() + std::ssize(distances) * 9 / 10;
  std::ranges::nth_element(distances, most);
  return BodySize{std::clamp(*most, height * 0.15, height * 0.4), height};
}

}  // namespace riposte::bake
