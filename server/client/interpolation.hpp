#pragma once

#include "client/session.hpp"

// From snapshots to what is drawn between them. docs/reference/protocol.md gives the method, which every SDK shares.

namespace riposte::client {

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
