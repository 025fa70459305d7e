#pragma once

#include "replay/compare/world_remapper.hpp"
#include "replay/reader.hpp"

namespace riposte::replay {

/// Gives a recording's commands to a match that has branched off from it.
class RecordedCommands {
 public:
  /// `own` is the recording's content, in which `arena` is the match's. The branch is played on `shown`.
  RecordedCommands(Reader reader, std::shared_ptr<const Content> own, std::shared_ptr<const Content> shown,
                   sim::ArenaIndex arena, Renumbering renumbering)
      : reader_(std::move(reader)),
        own_(std::move(own)),
        shown_(std::move(shown)),
        remapper_(*own_, *shown_, arena),
        renumbering_(std::move(renumbering)) {}

  /// For the tick after that of `world`. Nothing at the recording's end, at a gap, or if that world cannot take them.
  std::optional<sim::Commands> next(const sim::World& world);

 private:
  Reader reader_;
  std::shared_ptr<const Content> own_;
  std::shared_ptr<const Content> shown_;
  WorldRemapper remapper_;
  Renumbering renumbering_;
};

}  // namespace riposte::replay
