#pragma once

#include "bake/clips/bake.hpp"
#include "bake/clips/hurtboxes.hpp"
#include "bake/draft/draft.hpp"
#include "bake/level/level.hpp"
#include "cli/open_pack.hpp"
#include "cli/terminal.hpp"
#include "host/options.hpp"
#include "sim/limits.hpp"
#include "study/evaluate.hpp"

// The commands under `content`.

namespace riposte::cli {

/// Each command takes those that it has flags for.
struct ContentOptions {
  PackChoice pack;
  std::vector<std::string> other;  ///< The layers of the second pack of a diff.
  std::string out;
  bool json = false;
  bool strict = false;
  bool replaces = false;
  std::string moveset;
  std::string unit;
  std::string victim;
  int tick_rate = sim::default_tick_rate;
  int snapshot_rate = host::Options().snapshot_rate;
  int reaction_ms = 0;
  int distance = 10;  ///< Metres.
  std::string format = "mermaid";
};

struct BakeOptions {
  std::string model;  ///< Or the pack whose table `clips` is to be baked.
  bool has_flags_for_model = false;
  bool watches = false;
  bake::BakeRequest request;
  bake::BodyRequest body;
  std::vector<std::string> content;  ///< Layers that have the unit and its states, if `into` has not.
  std::string into;
  std::string encoding;
  bool json = false;
};

struct DraftOptions {
  std::string model;
  bake::DraftRequest request;
  std::string texture;
  std::string into;
  std::string encoding;
  bool json = false;
};

struct LevelOptions {
  std::string model;
  bake::SceneCorrection correction;
  bake::LevelRequest request;
  std::string into;
  bool has_no_model = false;
  std::string texture;
  bool json = false;
};

struct EvalOptions {
  std::string expression;
  PackChoice pack;
  study::Sample sample;
  bool json = false;
};

Exit content_import(const ContentOptions& options);
Exit content_export(const ContentOptions& options);
Exit content_check(const ContentOptions& options);
Exit content_diff(const ContentOptions& options);
Exit content_frames(const ContentOptions& options);
Exit content_graph(const ContentOptions& options);
Exit content_bake(const BakeOptions& options);
Exit content_draft(const DraftOptions& options);
Exit content_level(const LevelOptions& options);
Exit content_eval(const EvalOptions& options);
Exit content_tables(bool as_sql);
Exit content_fields();

/// The row of a table with this id, or else an error that suggests one.
Result<const pack::Row*> find_row(const pack::Pack& pack, std::string_view table, const std::string& id);

}  // namespace riposte::cli
