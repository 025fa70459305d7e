#pragma once

#include <array>
#include <optional>

#include "core/event.hpp"
#include "lab/scenario/play.hpp"
#include "support/levels/mesh.hpp"
#include "support/tables.hpp"
#include "wire/messages.hpp"

namespace riposte::test {

/// What came of a fight, in the words that tests compare.
class Outcome {
 public:
  Outcome(lab::Scenario scenario, wire::Names names, std::vector<sim::World> worlds, std::vector<Event> events);

  Lines states(const std::string& unit) const;  ///< "10 slash"
  Lines hits() const;                           ///< "26 a>b 40", and " crit" after it
  Lines victims() const;                        ///< Of hits: "b"
  Lines guards() const;                         ///< "26 a>b"
  Lines parries() const;                        ///< Likewise.
  Lines calls() const;  ///< The mode's: "180 start", "181 wave 1", "500 team 2 wins", "500 draw"
  std::vector<int> ticks_of(EventKind kind) const;
  /// The first of its kind. There must be one.
  const Event& first(EventKind kind) const;
  Lines deaths() const;  ///< "26 b by a"
  Lines cues() const;    ///< "13 a whoosh"
  /// The values of `keys`, between spaces, in each line that `run` would print for an `event`. With "tick unit amount",
  /// a line for "damage" is "70 b 10".
  Lines log(const std::string& event, const std::string& keys) const;
  const std::vector<Event>& events() const { return events_; }
  const sim::World& world(std::optional<int> tick = {}) const {
    return tick ? worlds_.at(static_cast<std::size_t>(*tick)) : worlds_.back();
  }
  const replay::Content& content() const { return *scenario_.content; }
  /// What a client is shown of a unit after `tick`.
  wire::VisibleUnit seen(const std::string& name, int tick) const;
  wire::VisibleWorld seen(int tick) const;
  /// What its own player is.
  wire::Own own(const std::string& name, std::optional<int> tick = {}) const;

  /// After `tick`, or at the end.
  const sim::Unit& unit(const std::string& name, std::optional<int> tick = {}) const;
  int hp(const std::string& name) const { return unit(name).hp; }
  /// To a tenth of a millimetre, as `run` prints it.
  Point position(const std::string& name, std::optional<int> tick = {}) const;
  double yaw(const std::string& name, std::optional<int> tick = {}) const;

 private:
  template <class Describe>
  Lines lines(EventKind kind, Describe describe) const;

  lab::Scenario scenario_;
  wire::Names names_;
  std::vector<sim::World> worlds_;  ///< By tick.
  std::vector<Event> events_;
};

struct Fighter {
  std::string name;
  std::string unit = "blue";
  int team = 2;
  Point position{};

  double yaw = 0;
  std::string more;    ///< Further keys, as JSON.
  bool roams = false;  ///< It takes a spawn point, and not `position`.
};

/// A scenario on the tables of tests/packs/duel: `a` stands at the origin facing +z, and `b` 1.5 m ahead, facing back.
struct Fight {
  Tables tables;
  Mesh mesh;  ///< If it has triangles, it is the level of the arena `test`.
  Fighter a{"a", "red", 1};
  Fighter b{"b", "blue", 2, {0, 0, 1.5}, 180};
  std::vector<Fighter> others;
  bool spawn_reversed = false;
  std::uint64_t seed = 1;
  double seconds = 2.5;
  std::string more;  ///< Further keys, as JSON.
  Lines inputs;

  /// For trying one more input on the side.
  Fight copy() const { return *this; }

  Fight& press(int tick, const std::string& unit, const std::string& button);
  Fight& hold(int tick, const std::string& unit, const std::string& button);
  Fight& release(int tick, const std::string& unit, const std::string& button);
  Fight& move(int tick, const std::string& unit, double x, double z);
  Fight& aim(int tick, const std::string& unit, double yaw, double pitch);

  std::string json(int tick_rate = 60) const;
  lab::Scenario scenario(int tick_rate = 60) const;

  /// Plays it twice, and throws unless every tick comes out the same. The second time, the rows of every table are
  /// reversed, and the world is saved and restored before each tick. So every test of a rule also holds that the
  /// rule is blind to row order, and that all its state is in keyframes.
  Outcome play(int tick_rate = 60) const;
};

}  // namespace riposte::test
