#pragma once

#include "bake/clips/bake.hpp"
#include "bake/clips/clip_plan.hpp"

namespace riposte::bake {

struct BakedBody {
  std::vector<BoneCapsule> capsules;
  std::vector<std::string> clips;         ///< Those that some state plays.
  std::vector<pack::SourceTable> tables;  ///< Of `hurtboxes`, then of `track_keys`.
  std::vector<std::string> warnings;
};

/// Of `request`, it takes the scale and what is said of the root. `sheets` are the pack as it is before the bake. An
/// error continues a sentence about the model's file.
Result<BakedBody> bake_body(const Model& model, const BakeRequest& request, const BodyRequest& body,
                            const ClipPlan& plan, const pack::Sheets& sheets);

}  // namespace riposte::bake
