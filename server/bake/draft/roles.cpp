#include "bake/draft/roles.hpp"

#include <map>

#include "bake/clips/root_path.hpp"
#include "bake/draft/names.hpp"

namespace riposte::bake {
namespace {

constexpr std::string_view attack_words =
    "attack atk melee slash slice chop stab swing thrust cut lunge strike smash cleave punch kick bite";
/// A clip with one of these is some other move than the plain one.
constexpr std::string_view variant_words =
    "pose left right back backward backwards strafe sit lie jump air crouch crouching block blocking ranged aim "
    "aiming start stop end turn";

/// A strike lasts while the tip has at least this share of its top speed.
constexpr double share_of_top_speed = 0.3;

}  // namespace

std::optional<std::size_t> clip_for(const Model& model, std::string_view state) {
  static const std::map<std::string_view, std::vector<std::string_view>> choices{
      {"idle", {"idle", "stand standing stance"}},
      {"run", {"run running jog", "sprint", "walk walking move"}},
      {"flinch", {"flinch hit hurt", "react reaction impact damage damaged"}},
      {"death", {"death die dying", "dead died defeat"}}};
  for (const std::string_view wanted : choices.at(state)) {
    std::optional<std::size_t> best;
    const auto demerit = [&](std::size_t clip) {
      const std::string& name = model.clips()[clip].name;
      return std::pair{says(name, variant_words), words_in(name).size()};
    };
    for (std::size_t clip = 0; clip < model.clips().size(); ++clip) {
      const Clip& each = model.clips()[clip];
      if (each.seconds <= 0 || !says(each.name, wanted) || says(each.name, "attack")) continue;
      if (!best || demerit(clip) < demerit(*best)) best = clip;
    }
    if (best) return best;
  }
  return std::nullopt;
}

std::vector<std::size_t> attack_clips(const Model& model, const std::string& weapon) {
  std::vector<std::size_t> found;
  for (std::size_t clip = 0; clip < model.clips().size(); ++clip) {
    const Clip& each = model.clips()[clip];
    // A kick is not made with the blade.
    if (each.seconds > 0 && says(each.name, attack_words) && !says(each.name, "idle pose block ranged kick react"))
      found.push_back(clip);
  }
  const bool is_bare = says(weapon, "hand lhand rhand wrist");
  const std::string_view others = is_bare              ? "1h 2h dual dualwield"
                                  : says(weapon, "2h") ? "1h dual dualwield unarmed punch"
                                                       : "2h dual dualwield unarmed punch";
  std::ranges::stable_sort(found, {}, [&](std::size_t clip) {
    const std::string& name = model.clips()[clip].name;
    return std::pair{says(name, others), says(name, "jump air crouch")};
  });
  return found;
}

Result<Strike> find_strike(const Model& model, std::size_t clip, const BakeRequest& request) {
  const Result<NodeSampler> hand = NodeSampler::of(model, request.node, clip, request.scale);
  const Result<RootPath> root = hand ? RootPath::of(model, clip, request) : hand.error();
  if (!root) return root.error();
  const Point scale = hand->usual_scale();
  const Blade blade{divided(request.blade.base, scale), divided(request.blade.tip, scale)};
  constexpr std::size_t slices = 100;
  const auto at = [&](std::size_t slice) { return static_cast<double>(slice) / slices; };
  std::vector<double> speeds;
  std::vector<double> merits;
  for (std::size_t slice = 0; slice < slices; ++slice) {
    const Blade from = hand->carry(blade, at(slice));
    const Blade to = hand->carry(blade, at(slice + 1));
    speeds.push_back(length(to.tip - from.tip) * slices / std::max(model.clips()[clip].seconds, 1e-6));
    // A wind-up can be as fast as the blow, but it draws the tip back or up, and the blow brings it forward.
    const Point way = to.tip - from.tip;
    const bool is_ahead = root->in_unit_space(to, at(slice + 1)).tip.z > 0;
    merits.push_back(speeds.back() * (is_ahead && way.z > 0 ? 1 : 0.5));
  }
  const auto peak = static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin());
  const auto is_fast = [&](std::size_t slice) { return speeds[slice] >= speeds[peak] * share_of_top_speed; };
  std::size_t first = peak;
  std::size_t last = peak;
  while (first > 0 && is_fast(first - 1)) --first;
  while (last + 1 < slices && is_fast(last + 1)) ++last;
  return Strike{at(first), at(last + 1), speeds[peak]};
}

}  // namespace riposte::bake
