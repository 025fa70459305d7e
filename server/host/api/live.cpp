#include <fmt/core.h>

#include "core/text.hpp"
#include "host/api/match_calls.hpp"
#include "host/auth/tokens.hpp"
#include "host/events/event_streams.hpp"
#include "host/limits.hpp"
#include "match/limits.hpp"
#include "report/act_reader.hpp"

// The routes with which a backend runs a match while it is on.

namespace riposte::host {
namespace {

using match::Output;
using match::Room;
using report::JsonValue;

/// Null, and reported, if the match has no such seat.
const match::SeatState* seat_named(const JsonValue& player, const JsonValue& seat, const match::Match& match) {
  const std::optional<std::string> id = player.text();
  const std::optional<std::uint64_t> place = seat.whole(1, std::numeric_limits<std::uint16_t>::max());
  for (const auto& entry : match.seats()) {
    if (!entry.second.is_kicked && (id ? entry.second.player.id == *id : entry.first == place)) return &entry.second;
  }
  if (id || place) (id ? player : seat).report("is not in the match");
  return nullptr;
}

/// From `{"player": ID}`, `{"seat": N}` or `{"name": NAME}`.
UnitId recipient_in(const JsonValue& value, const match::Match& match) {
  if (!value.is_object() || value.keys(max_labels).size() != 1) {
    value.report(R"(must be "each", or an object with one of player, seat and name)");
    return UnitId::none;
  }
  value.has_only({"player", "seat", "name"});
  if (const match::SeatState* seat = seat_named(value["player"], value["seat"], match)) return seat->unit;
  const std::optional<std::string> name = value["name"].text();
  const auto is_named = [&](const auto& entry) { return entry.second == name; };
  const auto count = std::ranges::count_if(match.names(), is_named);
  if (name && count != 1) value["name"].report(fmt::format("is the name of {} units in the match", count));
  return count == 1 ? std::ranges::find_if(match.names(), is_named)->first : UnitId::none;
}

wire::CustomMessage message_in(const JsonValue& root, const match::Match& match) {
  wire::CustomMessage message{wire::MessageTarget::all};
  if (!root.has_only({"text", "player", "seat", "team"})) return message;
  message.text = root["text"].required().text().value_or("");
  if (message.text.size() > wire::max_custom_message_bytes)
    root["text"].report(
        fmt::format("must have at most {} bytes, not {}", wire::max_custom_message_bytes, message.text.size()));
  if (std::ranges::count_if(std::array{"player", "seat", "team"},
                            [&](const char* key) { return static_cast<bool>(root[key]); }) > 1)
    root.report("may have only one of player, seat and team");
  if (const auto team = root["team"].whole(0, std::numeric_limits<std::uint16_t>::max())) {
    message.target = wire::MessageTarget::team;
    message.to = static_cast<std::uint16_t>(*team);
  } else if (const match::SeatState* seat = seat_named(root["player"], root["seat"], match)) {
    message.target = wire::MessageTarget::seat;
    message.to = seat->player.seat;
  }
  return message;
}

Result<std::set<std::string, std::less<>>> kinds_in(const std::string& list) {
  const std::vector<std::string_view> known = streamed_kinds();
  const std::string spaced = replaced(list, ",", " ");
  std::set<std::string, std::less<>> kinds;
  for (const std::string_view kind : words(spaced)) {
    if (std::ranges::count(known, kind) == 0)
      return Error{fmt::format("kinds: {} is not a kind of event{}", in_quotes(kind), did_you_mean(kind, known))};
    kinds.emplace(kind);
  }
  return kinds;
}

}  // namespace

net::Response order_acts(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  return call_match_and_record(call, [&](Room& room, Output&) {
    match::Match& match = *room.match();
    const JsonValue root(*document);
    root.has_only({"id", "acts"});
    const std::string id = root["id"].line(max_note_bytes).value_or("");
    // A repeat is answered even if the first has taken its recipient out of the match.
    if (!id.empty() && match.has_taken_acts(id)) return json_response(200, {{"repeated", true}});
    const auto find = [&](const JsonValue& recipient) { return recipient_in(recipient, match); };
    std::vector<sim::OrderedAct> acts;
    for (const JsonValue& act : root["acts"].required().items(max_request_acts))
      acts.push_back(report::read_act(act, match.content().definitions, match.world(), find));
    if (auto refusal = refusal_of(*document)) return *std::move(refusal);
    if (match.hosting().is_practice && std::ranges::count(acts, sim::RuleActKind::pause, &sim::OrderedAct::kind) > 0)
      return not_for_practice();
    match.order(acts, id);
    return json_response(201, {{"repeated", false}, {"tick", number(match.world().tick + 1)}});
  });
}

net::Response send_message(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  return call_match(call, [&](Room& room, Output& output) {
    const wire::CustomMessage message = message_in(JsonValue(*document), *room.match());
    if (auto refusal = refusal_of(*document)) return *std::move(refusal);
    if (const std::optional<std::size_t> sent = room.match()->send_message(message, output))
      return json_response(200, {{"sent_to", *sent}});
    net::Response refusal =
        error_response(429, "too_many", fmt::format("a match takes {} messages a second", match::max_backend_messages));
    refusal.headers = {{"Retry-After", "1"}};
    return refusal;
  });
}

net::Response stream_events(const Call& call) {
  const ServerContext& context = call.context;
  // A browser's EventSource comes back to its first URL, so the header is the later of the two.
  const std::string_view last = call.request.header("last-event-id");
  const std::string cursor = last.empty() ? call.parameter("after", "0.0") : std::string(last);
  if (cursor == "end") return {.status = 204};
  const std::optional<EventCursor> after = EventCursor::parse(cursor);
  if (!after) return error_response(400, "bad_request", in_quotes(cursor) + " is not the id of an event");
  auto kinds = kinds_in(call.parameter("kinds", ""));
  if (!kinds) return error_response(400, "bad_request", kinds.error().message);
  if (is_practice_id(call.id)) return not_for_practice();
  if (is_elsewhere(call)) return refuse_elsewhere(call);
  if (!context.results.is_booked(call.id)) return no_such_match(call);
  if (context.event_streams.is_full())
    return try_later("full", fmt::format("the server has {} streams open", max_event_streams));
  context.recordings.wait_until_written(net::Clock::now() + disk_patience);
  Result<net::Response> stream = context.event_streams.open(call.id, *after, *std::move(kinds));
  return stream ? *std::move(stream)
                : error_response(404, "no_such_match", "the match's recording " + stream.error().message);
}

}  // namespace riposte::host
