#include "host/runtime/server_context.hpp"

#include <fmt/chrono.h>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "match/hosted_room.hpp"
#include "pack/compile/look_up.hpp"

namespace riposte::host {

bool Venue::owes_results() const {
  if (ledger.has_waiting()) return true;
  try {
    return !options.webhook.empty() && !results.due(std::numeric_limits<std::int64_t>::max(), 1).empty();
  } catch (const std::exception&) {
    // What cannot be read cannot be posted either.
    return false;
  }
}

match::IssueToken Venue::ticket_office() const {
  return [secret = token_secret](const match::Pass& pass) {
    return mint_token(pass, unix_now() + max_match_seconds, secret);
  };
}

void Venue::stage(std::unique_ptr<match::Match> match) const {
  const std::string id = match->id();
  const double load = planned_load(*match);
  directory.add(id, std::make_unique<match::Contest>(std::move(match), ticket_office()), load);
}

std::string draw_match_id(std::string_view prefix) {
  return fmt::format("{}-{:%Y%m%d-%H%M%S}-{}", prefix, fmt::gmtime(static_cast<std::time_t>(unix_now())),
                     random_hex(6));
}

Ticks snapshot_interval_for(int tick_rate, int snapshot_rate) {
  return std::max(1, (2 * tick_rate + snapshot_rate) / (2 * snapshot_rate));
}

replay::Checkpoint found_match(const Options& options, Shelf::Shared content, std::string id) {
  const sim::Definitions& definitions = content->definitions;
  replay::Labels labels{{"match", id}, {"started", time_text(unix_now())}};
  // It is written in JSON, where many readers keep only 53 bits of a number.
  const std::uint64_t seed = random_word() >> 11;
  return {std::move(content),
          std::move(labels),
          {.match = std::move(id),
           .snapshot_interval = snapshot_interval_for(definitions.tick_rate, options.snapshot_rate),
           .interest_radius = options.interest_radius * wire::steps_per_metre},
          {.seed = seed, .keeps_trails = match::needs_trails(definitions)}};
}

Result<replay::Checkpoint> found_practice(const Options& options, Shelf::Shared content) {
  const sim::Definitions& definitions = content->definitions;
  const auto arena = pack::look_up(definitions.arenas, "arena", options.arena);
  if (!arena) return arena.error();
  const auto mode = pack::look_up(definitions.modes, "mode", options.mode);
  if (!mode) return mode.error();
  if (definitions.unit_types.empty()) return Error{"the pack has no units, so there can be no match"};
  replay::Checkpoint founding = found_match(options, std::move(content), draw_match_id("practice"));
  founding.hosting.is_practice = true;
  founding.world.arena = *arena;
  founding.world.mode = *mode;
  return founding;
}

}  // namespace riposte::host
