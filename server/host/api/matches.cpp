#include <fmt/core.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "host/api/match_calls.hpp"
#include "host/api/match_request.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "match/limits.hpp"
#include "replay/view.hpp"
#include "report/result.hpp"

namespace riposte::host {
namespace {

using match::Output;
using match::Room;
using report::Json;
using report::JsonValue;

/// Null if it is not running here.
Json look_up(const Call& call) {
  const std::shared_ptr<Runner> runner = call.context.registry.find(call.id);
  if (!runner) return {};
  return runner->ask([&](const Room& room, Output&) { return is_named(room, call.id) ? describe(room) : Json(); })
      .get();
}

/// For a match that is not running here.
net::Response describe_absent(const Call& call, unsigned status) {
  if (!call.context.results.is_booked(call.id)) return no_such_match(call);
  const char* unfinished = call.context.result_writer.is_waiting(call.id) ? "finishing" : "offline";
  const std::optional<std::string> result = call.context.results.result_of(call.id);
  Json match{{"id", call.id}, {"state", result ? "finished" : unfinished}};
  if (result) match["result"] = Json::parse(*result);
  return json_response(status, match);
}

std::string token_for(const ServerContext& context, const std::string& id, std::uint16_t seat, std::int64_t expires) {
  return mint_token({id, seat}, expires, context.token_secret);
}

Json describe(const match::SeatState& seat, const sim::World& world) {
  const sim::Unit* unit = world.find(seat.unit);
  return {{"seat", seat.player.seat},
          {"player", report::text_or_null(seat.player.id)},
          {"name", seat.player.name},
          {"team", seat.team},
          {"hp", unit == nullptr ? Json() : Json(unit->hp)},
          {"connected", seat.client.has_value()},
          {"held_by_ai", unit != nullptr && unit->ai.first_profile != sim::AiIndex::none},
          {"kicked", seat.is_kicked}};
}

}  // namespace

Json describe(const Room& room) {
  const match::Match& match = *room.match();
  const sim::World& world = match.world();
  const sim::Definitions& definitions = match.content().definitions;
  const char* state = match.is_waiting() ? "waiting" : "playing";
  Json seats = Json::array();
  for (const auto& entry : match.seats()) seats.push_back(describe(entry.second, world));
  // An outcome is not told before it is stored.
  const Json standing = report::standing_of(replay::scoreboard_of(world, definitions, false));
  Json described{{"id", match.id()},
                 {"state", room.is_open() ? state : "finishing"},
                 {"practice", match.hosting().is_practice},
                 {"labels", match.labels()},
                 {"mode", report::text_or_null(definitions.modes[world.mode].id)},
                 {"arena", report::text_or_null(definitions.arenas[world.arena].id)},
                 {"pack", to_hex(match.content().pack.hash())},
                 {"tick_rate", definitions.tick_rate},
                 {"tick", number(world.tick)}};
  if (room.is_open())
    described.update({{"units", world.units.size()},
                      {"wave", standing.at("wave")},
                      {"scores", standing.at("scores")},
                      {"spectators", match.spectators()},
                      {"seats", std::move(seats)}});
  return described;
}

net::Response with_tokens(const Call& call, unsigned status, std::int64_t token_seconds) {
  Json match = look_up(call);
  if (match.is_null()) return describe_absent(call, status);
  if (!match.contains("seats")) return json_response(status, match);
  const std::int64_t expires = unix_now() + token_seconds;
  for (Json& seat : match["seats"])
    seat["token"] = token_for(call.context, call.id, seat["seat"].get<std::uint16_t>(), expires);
  match.update(
      {{"spectator_token", token_for(call.context, call.id, 0, expires)}, {"tokens_expire", time_text(expires)}});
  return json_response(status, match);
}

net::Response list_matches(const Call& call) {
  const std::vector<std::shared_ptr<Runner>> runners = call.context.registry.all();
  std::vector<std::future<Json>> answers;
  answers.reserve(runners.size());
  for (const std::shared_ptr<Runner>& runner : runners)
    answers.push_back(
        runner->ask([](const Room& room, Output&) { return room.match() == nullptr ? Json() : describe(room); }));
  Json matches = Json::array();
  for (std::future<Json>& answer : answers) {
    if (Json match = answer.get(); !match.is_null()) matches.push_back(std::move(match));
  }
  return json_response(200, {{"matches", std::move(matches)}});
}

net::Response inspect_match(const Call& call) {
  const Json match = look_up(call);
  return match.is_null() ? describe_absent(call, 200) : json_response(200, match);
}

net::Response end_match(const Call& call) {
  net::Response ended = call_match(call, [](Room& room, Output& output) {
    const Json match{{"id", room.match()->id()}, {"state", "finished"}};
    room.end(match::Cause::ended, output);
    return json_response(200, match);
  });
  const ServerContext& context = call.context;
  // One that cannot be resumed is given up, so that its backend is not left waiting for a result.
  if (ended.status == 409 && !context.registry.find(call.id) && !context.result_writer.is_waiting(call.id) &&
      !context.results.result_of(call.id))
    context.result_writer.write_result({{.hosting = {call.id}}, match::Cause::failed}, [] {});
  context.result_writer.wait_until_written(net::Clock::now() + disk_patience);
  if (is_practice_id(call.id) || ended.status == 404) return ended;
  // To end a match that is over is no fault, so that a request can be repeated.
  return describe_absent(call, context.results.result_of(call.id) ? 200 : 202);
}

net::Response add_seat(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  return call_match_and_record(call, [&](Room& room, Output& output) {
    match::Match& match = *room.match();
    if (match.hosting().is_practice) return not_for_practice();
    const std::string player = JsonValue(*document)["player"].verbatim();
    const auto answer = [&](unsigned status, const match::SeatState& taken) {
      Json seat = describe(taken, match.world());
      seat["token"] = token_for(call.context, call.id, taken.player.seat, unix_now() + usual_token_seconds);
      return json_response(status, seat);
    };
    // So that a request can be repeated.
    for (const auto& entry : match.seats()) {
      if (entry.second.player.id == player) return answer(200, entry.second);
    }
    if (match.seats().size() >= match::max_seats || match.world().units.size() >= sim::max_units)
      return error_response(409, "match_full",
                            fmt::format("a match has at most {} seats and {} units", match::max_seats, sim::max_units));
    const sim::Spawn spawn = read_late_seat(JsonValue(*document), match);
    if (auto refusal = refusal_of(*document)) return *std::move(refusal);
    match.add_seat({spawn}, output);
    return answer(201, match.seats().at(spawn.seat));
  });
}

net::Response kick_seat(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  const JsonValue root(*document);
  if (root.has_only({"seat", "player", "reason"}) &&
      static_cast<bool>(root["seat"]) == static_cast<bool>(root["player"]))
    root.report("must have either seat or player");
  const std::uint64_t wanted = root["seat"].whole(1, std::numeric_limits<std::uint16_t>::max()).value_or(0);
  const std::string player = root["player"].line(max_note_bytes).value_or("");
  const std::string reason = root["reason"].line(max_note_bytes).value_or("kicked");
  if (auto refusal = refusal_of(*document)) return *std::move(refusal);
  return call_match_and_record(call, [&](Room& room, Output& output) {
    const auto& seats = room.match()->seats();
    const auto found = std::ranges::find_if(seats, [&](const auto& entry) {
      return player.empty() ? entry.first == wanted : entry.second.player.id == player;
    });
    if (found == seats.end()) return error_response(404, "no_such_seat", "the match has no such seat or player");
    const std::uint16_t seat = found->first;
    if (!found->second.is_kicked) room.kick(seat, reason, output);
    return json_response(200, {{"seat", seat}, {"kicked", true}});
  });
}

net::Response mark_match(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  const JsonValue root(*document);
  const std::string name = root.has_only({"name"}) ? root["name"].required().line(max_note_bytes).value_or("") : "";
  if (auto refusal = refusal_of(*document)) return *std::move(refusal);
  return call_match_and_record(call, [&](Room& room, Output&) {
    room.match()->note({replay::NoteKind::mark, name});
    return json_response(201, {{"name", name}, {"tick", number(room.match()->world().tick + 1)}});
  });
}

}  // namespace riposte::host
