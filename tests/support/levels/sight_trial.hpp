#pragma once

#include "support/latency/fake_network.hpp"
#include "support/levels/places.hpp"

namespace riposte::test {

/// Five heroes against five run about a level, and sprint, roll, jump, blink and attack as they go.
class SightTrial : public Trial {
 public:
  /// `settings` are rows of that table.
  SightTrial(std::shared_ptr<const sim::Level> level, std::uint64_t seed, Lines settings = {});

  std::vector<std::string> seats() const override;
  std::string arena() const override { return "level"; }
  pack::Pack pack() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  struct Findings {
    std::int64_t updates = 0;  ///< Of an enemy to a player, whether sent or not.
    std::int64_t withheld = 0;
    std::int64_t unseen = 0;    ///< Those of an enemy that none of the team had in front of its very eyes.
    std::int64_t absences = 0;  ///< Of an enemy from a frame.
    Lines seen_by_eyes;         ///< Those in which the unit's own eyes had that enemy in view.
    Lines seen_by_camera;       ///< Of the rest, those in which one of the cameras did.
    std::int64_t untested = 0;
    double server_seconds = 0;
  };

  /// It plays on the rough network. With `looks_per_frame`, it tries that many cameras, beside the unit's own eyes.
  Findings run(int round_trip_ms, int seconds, int looks_per_frame);

 private:
  /// A frame that lacked an enemy.
  struct Absence {
    Tick tick{};
    Vec3 feet;
    UnitId enemy{};
  };

  /// Where the server had each unit.
  using Truth = std::map<std::pair<Tick, UnitId>, Vec3>;

  void judge_absences(const Truth& truth, int looks_per_frame, Findings& found);
  std::int64_t unseen_enemies(const sim::World& world, std::uint16_t team);
  bool is_in_view(const Vec3& feet, const Vec3& enemy, bool is_first_person);

  sim::Arena arena_;
  Dice dice_;
  Lines settings_;
  std::vector<Vec3> places_;
  sim::Pathfinder pathfinder_;
  std::array<Vec3, 10> goals_{};
  std::array<double, 10> goals_until_{};
  std::vector<Absence> absences_;
};

}  // namespace riposte::test
