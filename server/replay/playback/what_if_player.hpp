#pragma once

#include "replay/compare/world_remapper.hpp"
#include "replay/reader.hpp"
#include "sim/step.hpp"

namespace riposte::replay {

/// A match's world before tick 0, on its own pack.
Result<sim::World> empty_world(const Header& header, const sim::Definitions& definitions);

/// Plays a recording's commands on another pack, wherever they lead.
class WhatIfPlayer {
 public:
  /// `own` is the recording's content. Both must outlive it.
  static Result<WhatIfPlayer> open(const Header& header, const Content& own, const Content& other);

  /// Plays the tick that the reader has just given. After a gap, it takes up the recorded world instead.
  Result<> play(const Reader& reader, const TickRecord& record);
  /// Plays a tick with no commands.
  void play_on() { step({}, false); }

  const sim::World& world() const { return world_; }
  const wire::Names& names() const { return names_; }
  /// Of the last tick.
  std::span<const Event> events() const { return events_; }
  /// As a stepper's.
  void explain() { stepper_.explain(); }
  std::span<const sim::Explanation> explanations() const { return stepper_.explanations(); }

  /// All that it needs to go on from where it is.
  struct Bookmark {
    sim::World world;
    wire::Names names;
    Renumbering renumbering;
  };
  Bookmark bookmark() const { return {world_, names_, renumbering_}; }
  void return_to(const Bookmark& bookmark);

 private:
  WhatIfPlayer(const Content& own, const Content& other, WorldRemapper remapper, sim::World world)
      : own_(own), other_(other), remapper_(std::move(remapper)), world_(std::move(world)) {}
  void step(const sim::Commands& commands, bool is_first);

  const Content& own_;
  const Content& other_;
  WorldRemapper remapper_;
  Renumbering renumbering_;
  sim::World world_;
  sim::Stepper stepper_;
  wire::Names names_;
  std::span<const Event> events_;
};

}  // namespace riposte::replay
