#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/state/world.hpp"

namespace riposte::sim {

std::uint64_t hash(const World& world);

/// The first field in which two worlds differ.
struct Difference {
  std::string field;  ///< Such as `units[2].position.x`.
  std::int64_t first = 0;
  std::int64_t second = 0;
};

std::optional<Difference> first_difference(const World& first, const World& second);

}  // namespace riposte::sim
