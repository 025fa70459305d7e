#pragma once

#include "bake/clips/bake.hpp"

// Which of a model's clips serve for what.

namespace riposte::bake {

/// The clip whose name suits `idle`, `run`, `flinch` or `death` best.
std::optional<std::size_t> clip_for(const Model& model, std::string_view state);

/// The clips that are named like attacks, those that suit the weapon first.
std::vector<std::size_t> attack_clips(const Model& model, const std::string& weapon);

/// The part of a clip in which its blade strikes, in normalized time.
struct Strike {
  double opens = 0;
  double closes = 1;
  double top_speed = 0;  ///< Of the tip, in metres a second.
};

/// An error continues a sentence about the model's file.
Result<Strike> find_strike(const Model& model, std::size_t clip, const BakeRequest& request);

}  // namespace riposte::bake
