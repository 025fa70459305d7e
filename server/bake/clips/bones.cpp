#include "bake/clips/bones.hpp"

#include <set>
#include <sstream>

#include <fmt/core.h>
#include <fnmatch.h>

#include "bake/clips/capsule.hpp"
#include "core/decimal.hpp"
#include "core/text.hpp"
#include "pack/load/cells.hpp"
#include "sim/limits.hpp"

namespace riposte::bake {
namespace {

/// A bone whose skin is shorter than this share of the whole model's, as a finger's is, gives it to its parent.
constexpr double least_share_of_model = 0.08;

bool fits_pattern(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

/// One that a formula can hold: `mixamorig:LeftArm` gives `leftarm`, and `hand.r` gives `hand_r`.
std::string part_named_after(std::string_view bone) {
  std::string part = ascii_lower(bone.substr(bone.rfind(':') + 1));
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (char& c : part) {
    if (!is_digit(c) && (c < 'a' || c > 'z') && static_cast<unsigned char>(c) < 128) c = '_';
  }
  return part.empty() || is_digit(part.front()) ? "bone_" + part : part;
}

double longest_side(std::span<const Point> points) {
  if (points.empty()) return 0;
  const Blade box = bounds_of(points);
  const Point size = box.tip - box.base;
  return std::max({size.x, size.y, size.z});
}

class BoneChooser {
 public:
  BoneChooser(const Model& model, std::vector<BoneChoice> choices, const std::vector<std::string>& skipped,
              double scale)
      : model_(model), choices_(std::move(choices)), skipped_(skipped), scale_(scale), skin_(model.skin()) {}

  Result<std::vector<BoneCapsule>> choose() {
    for (std::size_t node = 0; node < model_.nodes().size(); ++node) {
      Result<Chain> chain = model_.at_rest(node);
      if (!chain) return chain.error();
      rest_.push_back(*std::move(chain));
    }
    if (skin_) merge_small_bones();
    std::vector<BoneCapsule> capsules;
    for (std::size_t node = 0; node < rest_.size(); ++node) {
      const BoneChoice* choice = choice_of(node);
      if (choice == nullptr || is_skipped(node)) continue;
      Result<BoneCapsule> capsule = capsule_of(node, *choice);
      if (!capsule) return capsule.error();
      capsules.push_back(*std::move(capsule));
    }
    if (const Result<> used = check_patterns(); !used) return used.error();
    if (capsules.empty()) return Error{"has no bone left to give a hurtbox"};
    if (capsules.size() <= sim::max_hurtboxes) return capsules;
    return Error{fmt::format("would give {} hurtboxes, and a state can have {}; choose with --bone or --skip",
                             capsules.size(), sim::max_hurtboxes)};
  }

 private:
  const std::string& name_of(std::size_t node) const { return model_.nodes()[node].name; }

  /// What a unit along each of the node's own axes is, in metres.
  Point metres_in(std::size_t node) const { return rest_[node].scale_at(0) * scale_; }

  std::vector<Point> skin_in_metres(std::size_t node) const {
    std::vector<Point> points = skin_ ? (*skin_)[node] : std::vector<Point>();
    const Point metres = metres_in(node);
    for (Point& point : points) point = multiplied(point, metres);
    return points;
  }

  bool is_skipped(std::size_t node) const {
    return std::ranges::any_of(skipped_, [&](const std::string& each) { return fits_pattern(each, name_of(node)); });
  }

  bool is_named(std::size_t node) const {
    return std::ranges::count(choices_, name_of(node), &BoneChoice::pattern) > 0;
  }

  /// The first that fits. A pattern passes over the bones that have no skin, such as those that only steer others.
  const BoneChoice* choice_of(std::size_t node) const {
    const bool has_skin = skin_ ? !(*skin_)[node].empty() : !model_.nodes()[node].is_skinned;
    if (!has_skin && !is_named(node)) return nullptr;
    const auto found = std::ranges::find_if(
        choices_, [&](const BoneChoice& each) { return fits_pattern(each.pattern, name_of(node)); });
    return found == choices_.end() ? nullptr : &*found;
  }

  void merge_small_bones() {
    std::vector<Point> whole;
    std::vector<std::size_t> bones;
    for (std::size_t node = 0; node < rest_.size(); ++node) {
      for (const Point& point : (*skin_)[node]) whole.push_back(rest_[node].carry({point, point}, 0).base * scale_);
      if (model_.nodes()[node].is_bone) bones.push_back(node);
    }
    const double least = least_share_of_model * longest_side(whole);
    std::ranges::stable_sort(bones, std::greater{}, [&](std::size_t node) { return rest_[node].joints.size(); });
    for (const std::size_t node : bones) {
      const std::size_t parent = model_.nodes()[node].parent.value_or(node);
      if (parent == node || !model_.nodes()[parent].is_bone || is_named(node) || is_skipped(node) ||
          longest_side(skin_in_metres(node)) >= least)
        continue;
      const Chain to_parent = rest_[node].up_to(parent);
      for (const Point& point : std::exchange((*skin_)[node], {}))
        (*skin_)[parent].push_back(to_parent.carry({point, point}, 0).base);
    }
  }

  /// Where its children start, on average, in its own space.
  Point end_of(std::size_t node) const {
    Point sum;
    int count = 0;
    for (std::size_t child = 0; child < rest_.size(); ++child) {
      const Node& each = model_.nodes()[child];
      if (each.parent != node || each.is_bone != model_.nodes()[node].is_bone) continue;
      sum = sum + rest_[child].up_to(node).carry({}, 0).base;
      ++count;
    }
    return sum * (1.0 / std::max(1, count));
  }

  Result<BoneCapsule> capsule_of(std::size_t node, const BoneChoice& choice) const {
    const Point metres = metres_in(node);
    if (!(std::min({metres.x, metres.y, metres.z}) > 1e-12) || !std::isfinite(length(metres)))
      return Error{fmt::format("scales {} to nothing at rest", in_quotes(name_of(node)))};
    const std::vector<Point> points = skin_in_metres(node);
    if (points.empty() && !choice.radius) {
      return Error{fmt::format("{}, so no radius can be fitted to {}; give each bone as --bone BONE,PART,RADIUS",
                               skin_ ? "has a bone with no skin" : skin_.error().message, in_quotes(name_of(node)))};
    }
    FittedCapsule fitted = points.empty() ? FittedCapsule{{{}, multiplied(end_of(node), metres)}} : fit_capsule(points);
    // What is reported is then just what is baked.
    for (Point* end : {&fitted.axis.base, &fitted.axis.tip}) {
      for (double* each : {&end->x, &end->y, &end->z}) *each = std::round(*each * Decimal::scale) / Decimal::scale;
    }
    return BoneCapsule{node,
                       choice.part.empty() ? part_named_after(name_of(node)) : choice.part,
                       choice.radius.value_or(fitted.radius),
                       fitted.axis,
                       {divided(fitted.axis.base, metres), divided(fitted.axis.tip, metres)}};
  }

  Result<> check_patterns() const {
    std::vector<std::string_view> names;
    std::set<const BoneChoice*> used;
    for (std::size_t node = 0; node < rest_.size(); ++node) {
      names.emplace_back(name_of(node));
      used.insert(choice_of(node));
    }
    const auto absent = [&](const std::string& pattern) {
      return Error{fmt::format("has no bone {}{}", in_quotes(pattern), did_you_mean(pattern, names))};
    };
    for (const std::string& pattern : skipped_) {
      if (!fits_a_node(pattern, model_)) return absent(pattern);
    }
    for (const BoneChoice& choice : choices_) {
      if (!fits_a_node(choice.pattern, model_)) return absent(choice.pattern);
      if (used.contains(&choice)) continue;
      return Error{fmt::format("has no bone for {}: those that fit have little or no skin, or fit an earlier --bone",
                               in_quotes(choice.pattern))};
    }
    return Done{};
  }

  const Model& model_;
  std::vector<BoneChoice> choices_;
  const std::vector<std::string>& skipped_;
  double scale_;
  Result<Skin> skin_;
  std::vector<Chain> rest_;  ///< Of each node.
};

}  // namespace

std::vector<std::string> split_at(std::string_view text, char mark) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, mark);) parts.emplace_back(trimmed(part));
  return parts;
}

bool fits_a_node(const std::string& pattern, const Model& model) {
  return std::ranges::any_of(model.nodes(), [&](const Node& node) { return fits_pattern(pattern, node.name); });
}

Result<BoneChoice> parse_bone_choice(const std::string& text) {
  const std::vector<std::string> parts = split_at(text, ',');
  if (parts.empty() || parts.size() > 3 || parts[0].empty())
    return Error{in_quotes(text) + " is not a bone, a part and a radius, such as neck,head,0.1"};
  BoneChoice choice{parts[0], parts.size() > 1 ? parts[1] : ""};
  if (const auto part = pack::read_cell({.type = pack::Type::name}, choice.part); !part)
    return Error{in_quotes(choice.part) + ' ' + part.error().message};
  if (parts.size() < 3) return choice;
  const Decimal radius = parse_decimal(parts[2]).value_or(Decimal{});
  if (radius.raw <= 0 || radius > Decimal::whole(50))
    return Error{in_quotes(parts[2]) + " is not a radius from 0.0001 to 50"};
  choice.radius = static_cast<double>(radius.raw) / Decimal::scale;
  return choice;
}

Result<std::vector<BoneCapsule>> choose_capsules(const Model& model, const std::vector<BoneChoice>& choices,
                                                 const std::vector<std::string>& skipped, double scale) {
  return BoneChooser(model, choices.empty() ? std::vector<BoneChoice>{{"*"}} : choices, skipped, scale).choose();
}

}  // namespace riposte::bake
