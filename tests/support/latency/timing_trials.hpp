#pragma once

#include <map>

#include "support/dice.hpp"
#include "support/latency/trial.hpp"

// Trials of whether a press does the same at any round trip.

namespace riposte::test {

/// A knight cuts now and then.
class PressTrial : public Trial {
 public:
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  Readings seconds;  ///< From each press to the first picture with the cut.
  Readings frames;

 private:
  std::optional<double> pressed_at_;
  int frames_waited_ = 0;
  double next_press_ = 0;
};

/// The knight's first cut lands after 0.22 s at its usual speed, and after 0.35 s at the slow one.
inline constexpr double usual_attack_speed = 1.1;
inline constexpr double slow_attack_speed = 0.71;

/// One knight cuts at another, who guards when its picture shows the blade 0.08 s from landing. It takes the first cut
/// unguarded, to learn when that is.
class ParryTrial : public Trial {
 public:
  ParryTrial(double attack_speed, std::uint64_t seed) : attack_speed_(attack_speed), dice_(seed) {}
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override {
    return seat == 0 ? attack(frame) : defend(frame);
  }

  Readings parried;    ///< For each cut that touched.
  double wind_up = 0;  ///< In seconds.

 private:
  wire::InputFrame attack(const Frame& frame);
  wire::InputFrame defend(const Frame& frame);

  double attack_speed_;
  Dice dice_;
  double next_cut_ = 0.5;
  Tick began_{};
  double guard_until_ = -1;
};

/// A knight rolls, and jumps as soon as its picture is within the three ticks in which that cancels the roll.
class CancelTrial : public Trial {
 public:
  explicit CancelTrial(std::uint64_t seed) : dice_(seed) {}
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  Readings cancelled;

 private:
  Dice dice_;
  double next_roll_ = 0;
  bool has_jumped_ = true;
};

/// A gunner holds its trigger, and presses for a burst whenever its picture says that the cooldown is over.
class FireTrial : public Trial {
 public:
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  Readings shot_ticks;   ///< From one shot of a magazine to the next.
  Readings burst_ticks;  ///< From one burst to the next.

 private:
  std::optional<Tick> last_shot_;
  std::optional<Tick> last_burst_;
};

/// A knight makes its chain of four cuts, pressing as its picture shows each window open, at one who stands still.
class ComboTrial : public Trial {
 public:
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override;

  Readings damage;  ///< Of each chain.

 private:
  std::int64_t dealt_ = 0;
  double next_chain_ = 0;
  std::optional<std::uint8_t> pressed_in_;  ///< The entry of the cut that it has followed up.
};

/// A knight cuts, early or late, at one who runs past it in a straight line.
class BladeTrial : public Trial {
 public:
  explicit BladeTrial(std::uint64_t seed) : dice_(seed) {}
  std::vector<std::string> seats() const override;
  wire::InputFrame play(std::size_t seat, const Frame& frame) override { return seat == 0 ? cut(frame) : run(frame); }

  Readings confirmed;  ///< For each hit that the picture showed.
  int unforeseen = 0;

 private:
  wire::InputFrame cut(const Frame& frame);
  wire::InputFrame run(const Frame& frame);

  Dice dice_;
  double way_ = 1;  ///< The runner's, along x.
  double lane_ = 1.4;
  double lead_ = 1;  ///< Metres before the runner is level at which the next cut begins.
  double last_x_ = 0;
};

}  // namespace riposte::test
