#pragma once

#include <chrono>

#include "match/output.hpp"

namespace riposte::bench {

/// The packets of a server's clients, with no cipher and no frames.
struct PacketLoad {
  match::Transport transport{};
  std::size_t clients = 0;
  std::size_t input_bytes = 0;     ///< Each sends 60 a second,
  std::size_t snapshot_bytes = 0;  ///< and is sent 20.
};

/// The CPU seconds that a loop takes over `time` to read and write those packets on loopback, and do nothing else. As a
/// worker does, it wakes once a tick. It has one core, and its clients the other.
double bare_loop_seconds(const PacketLoad& load, std::chrono::seconds time);

}  // namespace riposte::bench
