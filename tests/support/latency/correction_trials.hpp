#pragma once

#include <map>
#include <set>

#include "support/dice.hpp"
#include "support/latency/trial.hpp"

// Trials of how far a prediction is from what the server then says.

namespace riposte::test {

inline constexpr std::array built_in_heroes{"knight", "lancer", "mage", "archer", "gunner"};

/// A hero is alone in an arena, and works its stick, its aim and all its buttons at random.
class LoneTrial : public Trial {
 public:
  LoneTrial(std::string hero, std::uint64_t seed, std::string arena = "courtyard")
      : hero_(std::move(hero)), arena_(std::move(arena)), dice_(seed) {}
  std::vector<std::string> seats() const override;
  std::string arena() const override { return arena_; }
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  /// Those with no input late, while the hero has summoned no company.
  std::vector<client::Correction> corrections;
  int late_corrections = 0;
  std::set<std::string> states;  ///< That the server put it in, each after its moveset.

 private:
  void take_readings(const Frame& frame);

  std::string hero_;
  std::string arena_;
  Dice dice_;
  wire::InputFrame controls_;
  double company_until_ = 0;
};

/// Two of each hero fight in the courtyard, in two teams. They close in, circle, attack, guard, roll and jump.
class BrawlTrial : public Trial {
 public:
  explicit BrawlTrial(std::uint64_t seed) : dice_(seed) {}
  std::vector<std::string> seats() const override;
  std::string arena() const override { return "courtyard"; }
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  /// Metres by which each snapshot moved a player's own unit. `foreseeable` leaves out those near the tick of a
  /// contact, effect, death or respawn of that unit which its picture had not shown, or had shown wrongly.
  Readings own_moves(bool foreseeable) const;
  Readings others_errors;  ///< Metres from where a living unit was drawn to where the server had it on that tick.
  std::map<client::Verdict, int> contacts;  ///< Of those that a player had a part in.

 private:
  struct Player {
    double next_choice = 0;
    double circling = 0;
    std::uint32_t held = 0;
    std::map<Tick, double> moves;
    std::vector<Tick> surprises;
    std::map<Tick, std::map<UnitId, std::array<double, 3>>> drawn;
    std::optional<client::Picture> last_picture;
  };

  void take_readings(Player& player, const Frame& frame);
  void compare_others(Player& player, const Frame& frame);

  Dice dice_;
  std::array<Player, 10> players_;
};

}  // namespace riposte::test
