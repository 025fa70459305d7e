#pragma once

#include <memory>

#include "client/session.hpp"
#include "pack/pack.hpp"

// Scripted players who see only what the SDK gives them to draw. Tests and benchmarks run them over different networks.

namespace riposte::test {

/// What one player has for one of its 60 frames a second.
struct Frame {
  const client::Session& session;
  const client::Picture& picture;
  std::vector<Event> events;  ///< The server's, since the last frame.
  std::vector<client::PredictedEvent> predicted;
  std::vector<client::Correction> corrections;
  double now = 0;  ///< In seconds since the trial began.

  const client::DrawnUnit& self() const;
  /// The nearest that lives, or null.
  const client::DrawnUnit* enemy() const;
  const std::string& state_of(const client::DrawnUnit& unit, std::size_t layer = 0) const;
  const std::string& state_named(std::uint32_t state) const { return session.description().states.at(state).id; }
  std::uint32_t button(std::string_view name) const;
};

/// Some readings of one kind.
struct Readings {
  std::vector<double> values;

  void add(double value) { values.push_back(value); }
  void add(const Readings& more) { values.insert(values.end(), more.values.begin(), more.values.end()); }
  void count(bool is_success) { add(is_success ? 1 : 0); }
  std::size_t size() const { return values.size(); }
  double mean() const;
  /// With 1, the greatest.
  double quantile(double share) const;
  double share_below(double limit) const;
};

class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  virtual ~Trial() = default;

  /// A JSON object for each player, less its braces, with keys that both a scenario's unit and a match's seat take.
  virtual std::vector<std::string> seats() const = 0;
  virtual std::string arena() const { return ""; }
  /// For the fake network. A real server has been started with `trial_pack`.
  virtual pack::Pack pack() const;
  /// `seat` is from 0. It is called only when the picture has the player's unit.
  virtual wire::InputFrame play(std::size_t seat, const Frame& frame) = 0;
};

/// The built-in pack, in which a jump cancels the knight's roll during three ticks, from half way. Its
/// arena `lifts` is the hall with a slow lift under the spawn point, and a slow door.
pack::Pack trial_pack();

/// Seconds for which a trial's players stand still, while their clocks settle.
inline constexpr double settling_seconds = 1;

/// Takes all that a player has been given since its last frame, and asks for its controls. `start` is the trial's.
wire::InputFrame play_frame(Trial& trial, std::size_t seat, client::Session& session, const client::Picture& picture,
                            std::vector<Event> events, client::Time start, client::Time now);

double metres_between(const client::DrawnUnit& a, const client::DrawnUnit& b);
/// Aims at a point on the ground, and moves that way at `pace` of full speed.
wire::InputFrame toward(const client::DrawnUnit& self, double x, double z, double pace);

}  // namespace riposte::test
