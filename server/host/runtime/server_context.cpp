#include "host/runtime/server_context.hpp"

#include <fmt/chrono.h>

#include "host/auth/tokens.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"
#include "match/rooms/hosted_room.hpp"
#include "pack/compile/look_up.hpp"

namespace riposte::host {

bool ServerContext::is_store_failing() const { return failover != nullptr && failover->is_failing(); }

Durability ServerContext::store_now(const std::string& match) const {
  if (!recordings.has_stored(match, net::Clock::now() + disk_patience)) return Durability::waiting;
  if (failover == nullptr || is_practice_id(match)) return Durability::stored;
  const std::optional<bool> is_stored =
      failover->ask<bool>(failover->is_failing() ? store_patience / 5 : store_patience,
                          [match](bucket::Failover& each, const auto& answer) { each.flush(match, answer); });
  if (!is_stored) return Durability::waiting;
  return *is_stored ? Durability::stored : Durability::lost;
}

match::IssueToken ServerContext::token_issuer(const std::string& match_key) const {
  return [&secret = token_secret, match_key](const match::TokenClaims& claims) {
    return mint_token(claims, unix_now() + max_match_seconds, secret.get(), match_key);
  };
}

void ServerContext::start_match(std::unique_ptr<match::Match> match) const {
  const std::string id = match->id();
  const double load = planned_load(*match);
  const std::string key = results.registration_of(id).value_or(store::Results::MatchRegistration{}).token_key;
  registry.add(id, std::make_unique<match::HostedRoom>(std::move(match), token_issuer(key), failover != nullptr), load,
               key);
}

std::string draw_match_id(std::string_view prefix) {
  return fmt::format("{}-{:%Y%m%d-%H%M%S}-{}", prefix, fmt::gmtime(static_cast<std::time_t>(unix_now())),
                     random_hex(6));
}

Ticks snapshot_interval_for(int tick_rate, int snapshot_rate) {
  return std::max(1, (2 * tick_rate + snapshot_rate) / (2 * snapshot_rate));
}

replay::Checkpoint new_match(const Options& options, PackCache::Shared content, std::string id) {
  const sim::Definitions& definitions = content->definitions;
  replay::Labels labels{{"match", id}, {"started", time_text(unix_now())}};
  // It is written in JSON, where many readers keep only 53 bits of a number.
  const std::uint64_t seed = random_word() >> 11;
  return {std::move(content),
          std::move(labels),
          {.match = std::move(id),
           .snapshot_interval = snapshot_interval_for(definitions.tick_rate, options.snapshot_rate),
           .interest_radius = options.interest_radius * wire::steps_per_metre},
          {.seed = seed, .keeps_pose_history = match::needs_pose_history(definitions)}};
}

Result<replay::Checkpoint> new_practice(const Options& options, PackCache::Shared content) {
  const sim::Definitions& definitions = content->definitions;
  const auto arena = pack::look_up(definitions.arenas, "arena", options.arena);
  if (!arena) return arena.error();
  const auto mode = pack::look_up(definitions.modes, "mode", options.mode);
  if (!mode) return mode.error();
  if (const Result<> fits = pack::check_fit(definitions, *mode, *arena); !fits) return fits.error();
  if (definitions.unit_types.empty()) return Error{"the pack has no units, so there can be no match"};
  // On a reload, the match itself begins on a worker, which must not wait for navigation meshes.
  content->messages_for(*arena);
  replay::Checkpoint initial = new_match(options, std::move(content), draw_match_id("practice"));
  initial.hosting.is_practice = true;
  initial.world.arena = *arena;
  initial.world.mode = *mode;
  return initial;
}

}  // namespace riposte::host
