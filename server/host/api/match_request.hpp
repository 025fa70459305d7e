#pragma once

#include "host/runtime/server_context.hpp"
#include "report/json_reader.hpp"

// The JSON that asks for a match, or for a seat in one. Problems are reported to its document.

namespace riposte::host {

struct MatchRequest {
  replay::Checkpoint initial;
  std::vector<sim::Spawn> spawns;  ///< The seats, and then the bots.
  std::int64_t token_seconds = 0;
};

inline constexpr std::int64_t usual_token_seconds = 3600;

/// `named` is the id that the match must have, or empty.
MatchRequest read_match_request(const report::JsonValue& root, const ServerContext& context, const std::string& named);

/// For the next seat of `match`.
sim::Spawn read_late_seat(const report::JsonValue& seat, const match::Match& match);

/// Why `id` cannot be given to a match, or nothing if it can.
std::optional<std::string> fault_in_id(std::string_view id);

}  // namespace riposte::host
