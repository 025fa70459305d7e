#pragma once

#include "bake/clips/clip_plan.hpp"
#include "pack/load/source.hpp"

namespace riposte::bake {

/// docs/reference/commands.md says what each means.
struct DraftRequest {
  std::string unit;
  std::vector<std::string> attacks;
  std::vector<StateClip> clips;
  std::string weapon;
  double scale = 1;
  std::string file;  ///< As `models` is to name it.
  std::string texture;
};

struct Draft {
  struct State {
    std::string id;
    std::string clip;
    std::string button;  ///< This and the window are only an attack's.
    double opens = 0;
    double closes = 0;
  };

  std::vector<State> states;
  std::string blade;  ///< Its node.
  double blade_length = 0;
  double radius = 0;
  double height = 0;
  std::vector<pack::SourceTable> tables;  ///< A playable unit, once its `clips` have been baked.
  std::vector<std::string> warnings;      ///< They continue a sentence about the model's file, as an error does.
};

Result<Draft> draft_unit(const Model& model, const DraftRequest& request);

/// An id for a unit or a state: in lower case, with `_` between its words.
std::string id_from(const std::string& name);

}  // namespace riposte::bake
