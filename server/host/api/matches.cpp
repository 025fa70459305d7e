#include <fmt/core.h>

#include "core/text.hpp"
#include "host/api/match_calls.hpp"
#include "host/api/match_request.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "host/runtime/description.hpp"
#include "match/limits.hpp"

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
  Json match = runner->describe().get();
  if (match.is_null() || (call.id != "practice" && match["id"] != call.id)) return {};
  match["address"] = report::text_or_null(call.context.address.url());
  return match;
}

/// For a match that is not running here.
net::Response describe_absent(const Call& call, unsigned status) {
  if (is_elsewhere(call)) return describe_elsewhere(call, status);
  if (!call.context.results.is_booked(call.id)) return no_such_match(call);
  const char* unfinished = call.context.result_writer.is_waiting(call.id) ? "finishing" : "offline";
  const std::optional<std::string> result = call.context.results.result_of(call.id);
  Json match{{"id", call.id}, {"state", result ? "finished" : unfinished}};
  if (result) match["result"] = Json::parse(*result);
  return json_response(status, match);
}

/// So that the backend of a match that cannot be resumed is not left waiting for a result.
void give_up_if_offline(const ServerContext& context, const std::string& id) {
  const std::scoped_lock lock(context.admission);
  const bool is_here = context.results.is_booked(id) && !context.registry.is_leaving(id);
  if (is_here && !context.registry.find(id) && !context.result_writer.is_waiting(id) && !context.results.result_of(id))
    context.result_writer.write_result({{.hosting = {id}}, match::Cause::failed}, [] {});
}

std::string token_for(const ServerContext& context, const std::string& id, std::uint16_t seat, std::int64_t expires) {
  return mint_token({id, seat}, expires, context.token_secret.get());
}

}  // namespace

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
  // In this order, a match that is resumed meanwhile is in one of them or both.
  std::set<std::string> resuming = call.context.registry.resuming();
  const std::vector<std::shared_ptr<Runner>> runners = call.context.registry.all();
  std::vector<std::future<Json>> answers;
  answers.reserve(runners.size());
  for (const std::shared_ptr<Runner>& runner : runners) answers.push_back(runner->describe());
  Json matches = Json::array();
  for (std::future<Json>& answer : answers) {
    Json match = answer.get();
    if (match.is_null()) continue;
    resuming.erase(match["id"].get<std::string>());
    matches.push_back(std::move(match));
  }
  for (const std::string& id : resuming) matches.push_back({{"id", id}, {"state", "resuming"}});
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
  if (ended.status == 409) give_up_if_offline(context, call.id);
  context.result_writer.wait_for(call.id, net::Clock::now() + disk_patience);
  if (is_practice_id(call.id) || ended.status == 404) return ended;
  if (is_elsewhere(call))
    return result_elsewhere(call).status == 200 ? describe_elsewhere(call, 200) : refuse_elsewhere(call);
  // To end a match that is over is no fault, so that a request can be repeated.
  return describe_absent(call, context.results.result_of(call.id) ? 200 : 202);
}

net::Response add_seat(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  return call_match_and_record(call, [&](Room& room, Output& output) {
    match::Match& match = *room.match();
    if (match.hosting().is_practice) return not_for_practice();
    const auto answer = [&](unsigned status, const match::SeatState& taken) {
      Json seat = describe(taken, match.world());
      seat["token"] = token_for(call.context, call.id, taken.player.seat, unix_now() + usual_token_seconds);
      return json_response(status, seat);
    };
    const sim::Spawn spawn = read_late_seat(JsonValue(*document), match);
    if (auto refusal = refusal_of(*document)) return *std::move(refusal);
    // So that a request can be repeated.
    for (const auto& entry : match.seats()) {
      if (entry.second.player.id == spawn.player) return answer(200, entry.second);
    }
    if (match.seats().size() >= match::max_seats || match.world().units.size() >= sim::max_units)
      return error_response(409, "match_full",
                            fmt::format("a match has at most {} seats and {} units", match::max_seats, sim::max_units));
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
