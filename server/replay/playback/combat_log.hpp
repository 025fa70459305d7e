#pragma once

#include "replay/playback/replay_cursor.hpp"

namespace riposte::replay {

/// Puts a recording's blows, heals, deaths and notes into words, as the marks of its timeline.
class CombatLog {
 public:
  /// Adds those of the tick that `cursor` has just played.
  void add(const ReplayCursor& cursor);
  void add(wire::Mark mark);

  /// The first tick on which a mark was left out, since there were too many of its kind.
  std::optional<Tick> full_at() const { return full_at_; }
  /// By tick.
  std::vector<wire::Mark> take_marks();

 private:
  std::vector<wire::Mark> marks_;
  std::map<wire::MarkKind, std::size_t> counts_;
  wire::Names names_;  ///< Of those that have left too, since a missile or a burn can outlast its owner.
  std::optional<Tick> full_at_;
};

}  // namespace riposte::replay
