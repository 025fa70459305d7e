#pragma once

#include "client/session.hpp"

// From snapshots to what is drawn between them. docs/reference/protocol.md gives the method, which every SDK shares.

namespace riposte::client {

/// What an animator needs for one of a unit's state machines.
struct Animation {
  bool running = false;
  std::uint32_t state = 0;   ///< An index into the description's states, which have the animations' names.
  std::uint8_t entries = 0;  ///< When it changes, jump to `time`.
  double time = 0;           ///< From 0 to 1.
  double rate = 0;           ///< What a second adds to that: 0 in hit-stop.
};

struct DrawnUnit {
  wire::VisibleUnit unit;            ///< As in the snapshot before.
  std::array<double, 3> position{};  ///< In metres.
  double yaw = 0;                    ///< In degrees, as are the next two.
  double aim_yaw = 0;
  double aim_pitch = 0;
  std::array<Animation, 3> animations{};
};

struct DrawnThing {
  wire::VisibleThing thing;
  std::array<double, 3> position{};
};

struct Picture {
  double tick = 0;
  std::vector<DrawnUnit> units;
  std::vector<DrawnThing> things;
};

/// The last few worlds of a session.
class History {
 public:
  /// Call it after each newer world.
  void add(const Session& session);
  /// Before the oldest or after the newest, that one. It is empty until this epoch has had a world.
  Picture at(double tick, const Session& session) const;

 private:
  std::uint32_t epoch_ = 0;
  std::deque<wire::VisibleWorld> worlds_;
};

}  // namespace riposte::client
