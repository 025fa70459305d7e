#pragma once

#include <set>

#include "bake/model/model.hpp"
#include "pack/load/findings.hpp"

// Baking all that a pack's table `clips` asks for.

namespace riposte::bake {

/// What one layer of a pack asks for. It points into that pack's sheets.
class ClipTable {
 public:
  struct BakedState {
    std::string moveset;
    std::string state;
    Clip clip;
    std::size_t blade_keys = 0;
    double travel = 0;  ///< Metres, from its start to its end.
  };

  struct Outcome {
    std::vector<BakedState> states;
    std::vector<pack::SourceTable> tables;  ///< Of `states`, `track_keys`, `motions` and `hurtboxes`.
    pack::Problems warnings;
  };

  using OpenModel = std::function<Result<Model>(const std::string& file)>;

  /// The layer's own rows are those from the source's tables at `first_table` and after.
  ClipTable(const pack::Sheets& sheets, std::size_t first_table);

  bool is_empty() const { return rows_.empty() && bodies_.empty(); }
  /// The cells that a bake reads. While they and the files are the same, so is its outcome.
  std::string inputs() const;
  /// As `models` names them.
  std::set<std::string> files() const;

  /// The cells of `clips` and `models` must be valid.
  Result<Outcome, pack::Problems> bake(const OpenModel& open) const;

 private:
  class Baker;

  /// A unit whose model asks for hurtboxes.
  struct Body {
    const pack::Row* unit = nullptr;
    const pack::Row* model = nullptr;
    std::vector<const pack::Row*> clips;  ///< Of its base layer's states.
  };

  const pack::Row* model_of(const pack::Row& row) const;

  const pack::Sheets& sheets_;
  std::vector<const pack::Row*> rows_;
  std::vector<Body> bodies_;
};

}  // namespace riposte::bake
