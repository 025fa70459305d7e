#pragma once

#include "bake/model/model.hpp"
#include "pack/load/source.hpp"

namespace riposte::bake {

/// docs/reference/commands.md says what each means. It asks for a track, a motion or both.
struct BakeRequest {
  std::string clip;
  double scale = 1;
  std::string track;
  std::string node;
  Blade blade;  ///< Along the node's own axes, in the model's units, whatever the node's scale.
  std::string root;
  bool lifts = false;
  bool turns = false;
  std::string moveset;
  std::string state;
};

struct Baked {
  Clip clip;
  std::vector<pack::SourceTable> tables;  ///< Of `track_keys`, then of `motions`.
  bool is_in_place = false;               ///< It has a motion, but the root neither travels nor turns.
  double travel = 0;                      ///< Metres from the start of that motion to its end.
};

/// An error continues a sentence about the model's file.
Result<Baked> bake(const Model& model, const BakeRequest& request);

/// To the four places that a table holds.
std::string cell_text(double value);

}  // namespace riposte::bake
