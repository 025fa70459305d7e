#pragma once

#include <chrono>
#include <string_view>

#include "core/decimal.hpp"
#include "core/result.hpp"

namespace riposte::host {

/// The network that `serve --simulate-latency` puts between the server and each client.
struct NetworkConditions {
  std::chrono::milliseconds round_trip{};
  std::chrono::milliseconds jitter{};  ///< The most by which a round trip is shorter or longer.
  Decimal loss;                        ///< A percentage of the messages that go each way.

  friend bool operator==(const NetworkConditions&, const NetworkConditions&) = default;
};

/// Reads `150ms,jitter=20ms,loss=2%`, of which only the first part is required.
Result<NetworkConditions> parse_conditions(std::string_view text);

}  // namespace riposte::host
