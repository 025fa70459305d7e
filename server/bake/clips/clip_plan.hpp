#pragma once

#include "bake/clips/bones.hpp"
#include "pack/load/rows.hpp"

// Which clip each of a unit's states plays.

namespace riposte::bake {

struct StateClip {
  std::string state;  ///< An id, an `@group`, or `*` for every state that has no other clip.
  std::string clip;
};

/// docs/reference/commands.md says what each means.
struct BodyRequest {
  std::string unit;
  std::vector<BoneChoice> bones;
  std::vector<std::string> skipped;
  std::vector<StateClip> clips;
};

struct PlannedState {
  std::string moveset;
  std::string state;  ///< Empty for every other state.
  std::size_t clip = 0;
  bool lifts = false;  ///< As in a request, but for this state alone.
  bool turns = false;
};

struct ClipPlan {
  std::vector<PlannedState> states;
  std::vector<std::string> without_clips;
};

/// For the states of `moveset`; or if that is empty, of the unit's own and of those that items bring. An error is a
/// whole sentence.
Result<ClipPlan> plan_states(const Model& model, const pack::Sheets& sheets, const BodyRequest& request,
                             const std::string& moveset);

/// For when there is no pack: each clip has a state of its own name.
Result<ClipPlan> plan_every_clip(const Model& model);

}  // namespace riposte::bake
