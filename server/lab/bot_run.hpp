#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/result.hpp"

namespace riposte::lab {

struct BotOptions {
  std::string url;
  int count = 1;
  double seconds = 10;
  std::string match;
  std::string unit;
  bool udp = false;
  std::vector<std::string> tokens;  ///< One for each bot, or none.
  std::string trusted;              ///< A PEM file of certificates.
};

/// Sums over all the bots.
struct BotFigures {
  std::uint64_t joined = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t hits_seen = 0;
  std::uint64_t errors = 0;
  std::uint64_t reconnections = 0;
  std::uint64_t on_udp = 0;  ///< Bots that got a snapshot while their game traffic was on UDP.
  std::map<std::string, int> error_reasons;
};

/// Connects bots, plays in real time, and leaves. It ends early if every bot's session does, or on SIGINT or SIGTERM.
Result<BotFigures> run_bots(const BotOptions& options);

}  // namespace riposte::lab
