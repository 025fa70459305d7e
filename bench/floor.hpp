#pragma once

#include "bench/bullet.hpp"

namespace riposte::bench {

/// The least that any engine must do with a tick's poses, in integers and with no game rules: it files the bodies in a
/// grid, and looks for those that touch each body and those within a blade's reach of each swinger.
class Floor {
 public:
  /// In 1/256 m.
  struct Spot {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t reach = 0;
  };

  static std::vector<Spot> spots_of(const Poses& poses);

  /// The number that it finds.
  std::int64_t tick(std::span<const Spot> spots);

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Spot> sorted_;
};

}  // namespace riposte::bench
