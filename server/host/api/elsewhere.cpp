#include "host/api/api.hpp"
#include "host/api/match_request.hpp"
#include "host/auth/tokens.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"

// The routes' answers for a match that another server has, or had, and the route that brings it here.

namespace riposte::host {
namespace {

using report::Json;
using Whereabouts = bucket::Whereabouts;

Json with_address(Json json, const bucket::ServerAddress& server) {
  json.update({{"address", report::text_or_null(server.url)}, {"admin_url", report::text_or_null(server.admin_url)}});
  return json;
}

net::Response store_failing() { return try_later("store_failing", "the server cannot reach its store"); }

net::Response owned_by(const bucket::ServerAddress& server) {
  return json_response(409,
                       with_address({{"error", "elsewhere"}, {"message", "another server has the match"}}, server));
}

/// Nothing if the store knows of the match.
std::optional<net::Response> unless_found(const Call& call, const Whereabouts& found) {
  if (found.kind == Whereabouts::Kind::unknown) return store_failing();
  return found.kind == Whereabouts::Kind::nowhere ? std::optional(no_such_match(call)) : std::nullopt;
}

}  // namespace

bool is_elsewhere(const Call& call) {
  const ServerContext& context = call.context;
  return context.failover != nullptr && !is_practice_id(call.id) &&
         (context.registry.is_leaving(call.id) || !context.results.is_booked(call.id));
}

net::Response describe_elsewhere(const Call& call, unsigned status) {
  const Whereabouts found = call.context.failover->locate(call.id);
  if (auto refusal = unless_found(call, found)) return *std::move(refusal);
  if (found.kind == Whereabouts::Kind::over)
    return json_response(status, {{"id", call.id}, {"state", "finished"}, {"result", Json::parse(found.result)}});
  const bool is_running = found.kind == Whereabouts::Kind::running;
  return json_response(status,
                       with_address({{"id", call.id}, {"state", is_running ? "elsewhere" : "unowned"}}, found.server));
}

net::Response result_elsewhere(const Call& call) {
  const Whereabouts found = call.context.failover->locate(call.id);
  if (auto refusal = unless_found(call, found)) return *std::move(refusal);
  if (found.kind == Whereabouts::Kind::over) return json_response(200, Json::parse(found.result));
  return error_response(409, "not_finished", "the match has no result yet");
}

net::Response refuse_elsewhere(const Call& call) {
  const Whereabouts found = call.context.failover->locate(call.id);
  if (auto refusal = unless_found(call, found)) return *std::move(refusal);
  if (found.kind == Whereabouts::Kind::running) return owned_by(found.server);
  if (found.kind == Whereabouts::Kind::unowned) return try_later("unowned", "the match is between servers");
  return json_response(
      409, with_address({{"error", "not_running"}, {"message", "the match is over, and ended on another server"}},
                        found.server));
}

net::Response adopt_match(const Call& call) {
  using Outcome = bucket::AdoptionOutcome;
  const ServerContext& context = call.context;
  if (context.failover == nullptr) return error_response(409, "no_store", "this server has no --store to adopt from");
  if (is_practice_id(call.id)) return error_response(409, "practice", "the practice match does not take this");
  if (!context.registry.wait_until_resumed(call.id) || context.is_draining) return shutting_down();
  if (!is_elsewhere(call)) return with_tokens(call, 200, usual_token_seconds);
  if (context.is_disk_failing()) return try_later("disk_failing", "the server cannot write to its data folder");
  if (context.is_store_failing()) return store_failing();
  if (!context.registry.has_capacity()) return try_later("full", "the server is full");
  const std::optional<Outcome> outcome = context.failover->ask<Outcome>(
      adoption_wait, [id = call.id](bucket::Failover& failover, const auto& answer) { failover.adopt(id, answer); });
  if (!outcome) return json_response(202, {{"id", call.id}, {"state", "resuming"}});
  switch (outcome->kind) {
    case Outcome::Kind::adopted: break;
    case Outcome::Kind::owned: return owned_by(outcome->owner);
    case Outcome::Kind::failed: return try_later("store_failing", "the match cannot be adopted: " + outcome->cause);
    default: return describe_elsewhere(call, 200);
  }
  return context.registry.wait_until_resumed(call.id) ? with_tokens(call, 201, usual_token_seconds) : shutting_down();
}

}  // namespace riposte::host
