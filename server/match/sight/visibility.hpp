#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/event.hpp"
#include "match/sight/roaming.hpp"

// Which enemies each team's players are sent. docs/reference/rules/sight.md gives the rules. None of it changes the
// world.

namespace riposte::match {

/// What is kept from the players of one team.
class TeamSight {
 public:
  TeamSight(std::uint16_t team, const sim::Definitions& definitions) : team_(team), definitions_(&definitions) {}

  std::uint16_t team() const { return team_; }
  bool hides(UnitId unit) const { return is_hidden(units_, number(unit)); }
  bool hides(EntityId thing) const { return is_hidden(things_, number(thing)); }

  /// Whether one of its players could see or hear what happens at a point.
  bool notices(const Vec3& point, const sim::World& world) const;

 private:
  friend class Visibility;

  /// An enemy, or a projectile of one.
  struct Tracked {
    std::uint32_t id = 0;
    Tick shown_until{};
    std::int64_t tested = -1;  ///< The tick on which no player was found to see it, or -1.
    bool is_hidden = false;
  };

  static bool is_hidden(const std::vector<Tracked>& list, std::uint32_t id);

  std::uint16_t team_;
  const sim::Definitions* definitions_;
  std::vector<std::uint32_t> players_;  ///< Their places in the world, as of the last update.
  std::vector<Tracked> units_;          ///< By id, as is the next.
  std::vector<Tracked> things_;
  std::uint64_t player_ids_ = 0;  ///< A hash of them.
};

class Visibility {
 public:
  /// They must outlive it.
  explicit Visibility(const sim::Definitions& definitions) : definitions_(definitions) {}

  /// Before each update, says which teams have clients.
  void clear_audience() { audience_.clear(); }
  void add_audience(std::uint16_t team) { audience_.push_back(team); }

  /// After each tick, with its events. It looks `lead` ticks ahead. It returns how many tests it had no time for, and
  /// whatever those were of is shown.
  std::int64_t update(const sim::World& world, std::span<const Event> events, Ticks lead);

  /// Asks for the memory that an update will need, if that is little.
  void prefetch() const;

  /// Null if nothing is kept from that team.
  const TeamSight* of(std::uint16_t team) const;

 private:
  /// A unit is tested as if it stood at its anchor, until it strays from that.
  struct Anchor {
    UnitId unit{};
    Tick set{};
    Roamer roamer;
    bool is_noisy = false;
    Course course;
  };

  class Update;

  const sim::Definitions& definitions_;
  std::unique_ptr<Roaming> roaming_;
  std::vector<std::uint16_t> audience_;
  std::vector<TeamSight> teams_;           ///< By team.
  std::vector<Anchor> anchors_;            ///< Beside the world's units.
  std::vector<sim::VariableValue> doors_;  ///< The variables that move solids, as they will soon be.

  // Spare memory.
  std::vector<Anchor> old_anchors_;
  std::vector<TeamSight::Tracked> old_tracked_;
  std::vector<sim::VariableValue> old_doors_;
};

}  // namespace riposte::match
