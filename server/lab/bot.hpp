#pragma once

#include <cstdint>

#include "client/session.hpp"

namespace riposte::lab {

/// Plays from what a session shows, and nothing else: it runs at the nearest enemy, faces it and attacks.
class Bot {
 public:
  /// `seed` varies its choice and timing of attacks.
  explicit Bot(std::uint64_t seed) : seed_(seed) {}

  /// Call it once a tick.
  wire::InputFrame think(const client::Session& session);

 private:
  std::uint64_t seed_;
  std::uint32_t rolls_drawn_ = 0;
  std::int64_t attack_in_ = 0;
  std::uint32_t holding_ = 0;  ///< Until just before its next attack.
};

}  // namespace riposte::lab
