#pragma once

#include "bake/model/model.hpp"

namespace riposte::bake {

struct BoneChoice {
  std::string pattern;
  std::string part;              ///< Empty for one that is named after the bone.
  std::optional<double> radius;  ///< Metres.
};

/// From `BONE`, `BONE,PART` or `BONE,PART,RADIUS`. An error is a whole sentence.
Result<BoneChoice> parse_bone_choice(const std::string& text);

/// The parts between the marks, trimmed.
std::vector<std::string> split_at(std::string_view text, char mark);

/// Whether it fits the name of any node. `*` stands for any text, and case does not count.
bool fits_a_node(const std::string& pattern, const Model& model);

struct BoneCapsule {
  std::size_t node = 0;
  std::string part;
  double radius = 0;
  Blade axis;   ///< In metres along the bone's own axes, as it stands at rest.
  Blade local;  ///< The same, in the bone's own space.
};

/// A capsule for each bone that is chosen and not skipped, in the model's order. With no choices, they are the bones
/// that carry a fair piece of its skin. An error continues a sentence about the model's file.
Result<std::vector<BoneCapsule>> choose_capsules(const Model& model, const std::vector<BoneChoice>& choices,
                                                 const std::vector<std::string>& skipped, double scale);

}  // namespace riposte::bake
