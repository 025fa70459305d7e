#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/api/api.hpp"
#include "host/api/match_request.hpp"
#include "host/auth/tokens.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"
#include "host/storage/saves.hpp"
#include "match/limits.hpp"

namespace riposte::host {
namespace {

using MatchRegistration = store::Results::MatchRegistration;

std::string fingerprint_of(std::string_view text) { return signature_of(text, "request"); }

/// The answer to a request that has been made before, or that cannot have its key.
std::optional<net::Response> answer_repeat(const Call& call, const MatchRegistration& registration,
                                           std::int64_t token_seconds) {
  if (registration.key.size() > max_note_bytes || !is_utf8(registration.key))
    return error_response(400, "bad_request",
                          fmt::format("Idempotency-Key must be text of at most {} bytes", max_note_bytes));
  std::optional<MatchRegistration> earlier = call.context.results.registration_with(registration.key);
  if (!earlier) return std::nullopt;
  if (!call.context.registry.wait_until_resumed(earlier->match)) return shutting_down();
  {
    // The first request may still be starting its match; or resuming may have found that it never began.
    const std::scoped_lock lock(call.context.admission);
    earlier = call.context.results.registration_with(registration.key);
  }
  if (!earlier) return std::nullopt;
  if (earlier->fingerprint != registration.fingerprint)
    return error_response(409, "conflict",
                          "match " + earlier->match + " was made with this key or id, by a different request");
  return with_tokens({call.context, call.request, earlier->match}, 200, token_seconds);
}

/// Its own key, or else one from the id that it asks for.
std::string key_of(const net::Request& request, const std::string& id) {
  const std::string_view given = request.header("idempotency-key");
  return given.empty() && is_match_id(id) ? "id " + id : std::string(given);
}

net::Response turn_away(const ServerContext& context, const char* code, const std::string& message) {
  context.metrics.refused_matches.Increment();
  return try_later(code, message);
}

net::Response taken_in_store(const std::string& id) {
  return error_response(409, "conflict",
                        "the store has had a match " + in_quotes(id) + " already; look it up, or adopt it");
}

/// Nothing if the match has its journal, or needs none.
std::optional<net::Response> begin_journal(const ServerContext& context, const MatchRegistration& made) {
  if (context.failover == nullptr) return std::nullopt;
  const std::optional<bool> has_begun =
      context.failover->ask<bool>(adoption_wait, [made](bucket::Failover& failover, const auto& answer) {
        answer(failover.begin(made.match, {made.key, made.fingerprint, made.token_key}));
      });
  if (has_begun.value_or(false)) return std::nullopt;
  static_cast<void>(context.results.unbook(made.match));
  return has_begun ? taken_in_store(made.match) : shutting_down();
}

/// Takes on the match, or says why not.
std::optional<net::Response> register_match(const ServerContext& context, const MatchRegistration& registration,
                                            const match::Match& match) {
  if (std::error_code error; context.results.is_booked(registration.match) ||
                             std::filesystem::exists(context.recordings.path_of(registration.match), error))
    return error_response(409, "conflict", "there has already been a match " + in_quotes(registration.match) + " here");
  if (context.is_draining) return turn_away(context, "draining", "the server is shutting down");
  if (context.is_disk_failing())
    return turn_away(context, "disk_failing", "the server cannot write to its data folder");
  if (context.is_store_failing()) return turn_away(context, "store_failing", "the server cannot reach its store");
  if (const auto lack = context.registry.capacity_error(planned_load(match)))
    return turn_away(context, "full", "the server is full: " + *lack);
  const Result<> booked = context.results.register_match(registration);
  if (booked) return begin_journal(context, registration);
  context.metrics.disk_errors.Increment();
  spdlog::error("a match was refused: {}", booked.error().message);
  context.result_writer.suspect_disk();
  return turn_away(context, "disk_failing", booked.error().message);
}

/// It answers once the match is on the disk, and so would outlast a power cut, or once that has failed. A match from a
/// save has an `opening` for its recording.
net::Response launch(const Call& call, const MatchRegistration& registration, std::unique_ptr<match::Match> match,
                     std::int64_t token_seconds, std::vector<replay::Block> opening = {}) {
  const ServerContext& context = call.context;
  const std::string id = match->id();
  std::unique_lock lock(context.admission);
  if (context.results.registration_with(registration.key)) {
    lock.unlock();
    return answer_repeat(call, registration, token_seconds).value_or(shutting_down());
  }
  if (auto refusal = register_match(context, registration, *match)) return *std::move(refusal);
  if (!opening.empty()) context.metrics.resumed.Increment();
  for (replay::Block& block : opening) context.recordings.submit({id, std::move(block)});
  spdlog::info("match {} is on (seats: {}, units: {})", id, match->seats().size(), match->world().units.size());
  context.start_match(std::move(match));
  lock.unlock();

  net::Response response = with_tokens({call.context, call.request, id}, 201, token_seconds);
  response.headers = {{"Location", "/v1/matches/" + id}};
  const Durability durability = context.store_now(id);
  // It is on either way, but a crash would now lose it.
  if (durability == Durability::waiting) response.status = 202;
  if (durability != Durability::lost) return response;
  // So that a second try is not taken for a repeat.
  while (context.registry.is_leaving(id) && !context.is_draining)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return taken_in_store(id);
}

/// A pack or a world, made ready, takes about 32 times the memory of its block, and one save may have half of all
/// there is. The server's own pack is ready already.
std::uint64_t most_block_bytes(const ServerContext& context) {
  const PackCache::Shared content = context.packs.current();
  std::uint64_t ready = content->pack.canonical().size();
  for (const auto& entry : content->pack.levels()) ready += entry.second->bytes().size();
  return static_cast<std::uint64_t>(memory_available() / 64) + ready;
}

}  // namespace

net::Response create_match(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  const report::JsonValue root(*document);
  MatchRequest wanted = read_match_request(root, call.context, call.id);
  // A repeat is answered even if the pack has since changed under it. This JSON has its keys in order.
  const MatchRegistration registration{wanted.initial.hosting.match,
                                       key_of(call.request, call.id.empty() ? root["id"].verbatim() : call.id),
                                       fingerprint_of(document->root().dump()), random_hex(min_secret_bytes)};
  if (auto repeat = answer_repeat(call, registration, wanted.token_seconds)) return *std::move(repeat);
  if (auto refusal = refusal_of(*document)) return *std::move(refusal);

  auto match = std::make_unique<match::Match>(std::move(wanted.initial), std::move(wanted.spawns));
  return launch(call, registration, std::move(match), wanted.token_seconds);
}

net::Response resume_save(const Call& call) {
  const ServerContext& context = call.context;
  const auto key = save_key(call.request);
  if (!key) return key.error();
  const std::span<std::uint8_t> body = call.request.body_file->map();
  if (const std::error_code fault = call.request.body_file->fault())
    return turn_away(context, "disk_failing", "the save cannot be kept in the data folder: " + fault.message());
  const std::string fingerprint = fingerprint_of({reinterpret_cast<const char*>(body.data()), body.size()});
  auto recovered = open_save(
      body, *key, [&](const replay::Header& header) { return context.packs.content_of(header); },
      most_block_bytes(context));
  if (!recovered) return error_response(400, "bad_save", "the save " + recovered.error().message);
  replay::Checkpoint& checkpoint = recovered->checkpoint;
  if (checkpoint.hosting.is_practice || checkpoint.players.size() > match::max_seats)
    return error_response(400, "bad_save", "the save is not of a match that the API made");
  const std::string id = call.parameter("id", checkpoint.hosting.match);
  if (const auto fault = fault_in_id(id)) return error_response(400, "bad_request", "id: " + *fault);
  checkpoint.hosting.match = checkpoint.labels["match"] = id;

  const MatchRegistration registration{id, key_of(call.request, id), fingerprint, random_hex(min_secret_bytes)};
  if (auto repeat = answer_repeat(call, registration, usual_token_seconds)) return *std::move(repeat);
  std::vector<replay::Block> opening =
      replay::blocks_of(checkpoint, "they were played before the save", replay::LevelPlace::beside);
  auto match = std::make_unique<match::Match>(std::move(checkpoint), "from a save" + recovered->caveat);
  return launch(call, registration, std::move(match), usual_token_seconds, std::move(opening));
}

}  // namespace riposte::host
