#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "core/result.hpp"

namespace riposte::lab {

struct BotOptions {
  std::string url;
  int count = 1;
  double seconds = 10;
  std::string match;
  std::string unit;
};

/// Sums over all the bots.
struct BotFigures {
  std::uint64_t joined = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t hits_seen = 0;
  std::uint64_t errors = 0;
  std::map<std::string, int> error_reasons;
};

/// Connects bots, plays in real time, and leaves. It ends early if every bot's session does, or on SIGINT or SIGTERM.
Result<BotFigures> run_bots(const BotOptions& options);

}  // namespace riposte::lab
