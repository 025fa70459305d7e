#pragma once

#include "lab/scenario/scenario.hpp"

// One match of a balance run.

namespace riposte::lab {

/// A team, as in `knight*2+mage@3`.
struct Side {
  struct Member {
    std::string unit;
    int count = 1;
    int level = 1;
  };

  std::string name;
  std::vector<Member> members;
};

/// A unit's own id is taken whole, whatever signs it has. An error continues a sentence that starts with the side.
Result<Side> parse_side(const std::string& text, const sim::Definitions& definitions);

/// What every match of a run is played under.
struct MatchSettings {
  std::string arena;
  std::string mode;   ///< Empty: until only one side has a unit alive.
  int seconds = 120;  ///< After which it is a draw.
};

/// The pack of a run, or one of its variants, ready to play.
class BalanceMatch {
 public:
  /// An error says what the pack lacks.
  static Result<BalanceMatch> open(std::shared_ptr<const replay::Content> content, const MatchSettings& settings,
                                   const std::vector<Side>& sides);

  /// Indices here are 0 for the first side, and 1 for the second.
  struct Outcome {
    std::optional<std::size_t> winner;
    Ticks ticks = 0;                          ///< After any countdown.
    std::array<std::vector<Ticks>, 2> kills;  ///< Of that side's enemies, each from the first harm that it took.
    std::array<std::map<std::string, double>, 2> damage;  ///< To enemies, by skill.
  };

  /// It is a function of its sides, in either order, and its seed. The one whose name sorts first is team 1 on an odd
  /// seed, and team 2 on an even one. Only recording it can fail.
  Result<Outcome> play(const Side& first, const Side& second, std::uint64_t seed,
                       const std::filesystem::path& recording = {}) const;

  const replay::Content& content() const { return *content_; }

 private:
  class Scorer;
  BalanceMatch(std::shared_ptr<const replay::Content> content, sim::World empty, int seconds);
  Scenario scenario_of(const std::array<const Side*, 2>& sides, std::uint64_t seed) const;

  std::shared_ptr<const replay::Content> content_;
  sim::World empty_;
  int seconds_;
  /// By projectile, and by effect: the skills that can lead to it.
  std::vector<std::vector<sim::SkillIndex>> projectile_skills_;
  std::vector<std::vector<sim::SkillIndex>> effect_skills_;
};

}  // namespace riposte::lab
