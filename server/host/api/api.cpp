#include "host/api/api.hpp"

#include <spdlog/spdlog.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "host/runtime/reload.hpp"
#include "io/parse_number.hpp"
#include "replay/export.hpp"

namespace riposte::host {
namespace {

using report::Json;

constexpr const char* json_type = "application/json";
constexpr int usual_page_results = 100;

net::Response fetch_result(const Call& call) {
  if (auto body = call.context.results.result_of(call.id)) return {200, *std::move(body) + '\n', json_type};
  if (is_elsewhere(call)) return result_elsewhere(call);
  if (call.context.results.is_booked(call.id))
    return error_response(409, "not_finished", "the match has no result yet");
  return no_such_match(call);
}

net::Response fetch_recording(const Call& call) {
  std::string id = call.id;
  if (const auto practice = id == "practice" ? call.context.registry.find(id) : nullptr)
    id = practice
             ->ask([&](const match::Room& room, match::Output&) {
               return room.match() == nullptr ? id : room.match()->id();
             })
             .get();
  const std::filesystem::path path = call.context.recordings.path_of(id);
  if (is_elsewhere(call)) return refuse_elsewhere(call);
  if (std::error_code error; !std::filesystem::is_regular_file(path, error))
    return error_response(404, "no_such_match", "there is no recording of a match " + in_quotes(call.id));
  const Result<replay::Export> whole = replay::export_recording(path);
  // It would tell an outcome that may yet be undone.
  if (call.context.failover != nullptr && call.context.result_writer.is_waiting(id))
    return try_later("not_finished", "the match's result is not in the store yet");
  if (!whole) return error_response(404, "no_such_match", "the recording is not whole: " + whole.error().message);
  return {.body = {whole->head.begin(), whole->head.end()},
          .content_type = "application/octet-stream",
          .headers = {{"Content-Disposition", "attachment; filename=" + id + ".rpl"}},
          .file = path,
          .file_from = whole->from,
          .file_to = whole->to,
          .tail = {whole->tail.begin(), whole->tail.end()}};
}

/// Negative if it is not a number from 0 to `most`.
std::int64_t whole_parameter(const Call& call, std::string_view name, std::int64_t most, std::int64_t usual) {
  const std::string text = call.parameter(name, std::to_string(usual));
  const std::int64_t value = io::parse_number<std::int64_t>(text).value_or(-1);
  return value <= most ? value : -1;
}

net::Response list_results(const Call& call) {
  std::int64_t after = whole_parameter(call, "after", std::numeric_limits<std::int64_t>::max(), 0);
  const std::int64_t limit = whole_parameter(call, "limit", max_page_results, usual_page_results);
  if (after < 0 || limit < 1)
    return error_response(400, "bad_request",
                          fmt::format("after must be a whole number, and limit one from 1 to {}", max_page_results));
  Json results = Json::array();
  for (const store::Results::Stored& stored : call.context.results.results_after(after, static_cast<int>(limit))) {
    results.push_back(Json::parse(stored.body));
    after = stored.number;
  }
  return json_response(200, {{"results", std::move(results)}, {"after", after}});
}

Json describe_pack(const PackCache::Shared& content) {
  const sim::Definitions& definitions = content->definitions;
  return {{"hash", to_hex(content->pack.hash())},
          {"units", sim::ids_of(definitions.unit_types)},
          {"arenas", sim::ids_of(definitions.arenas)},
          {"modes", sim::ids_of(definitions.modes)}};
}

net::Response inspect_pack(const Call& call) { return json_response(200, describe_pack(call.context.packs.current())); }

net::Response reload(const Call& call) {
  const auto [problems, warnings] = reload_pack(call.context, OnReload::play_on);
  if (problems.empty()) {
    Json reloaded = describe_pack(call.context.packs.current());
    reloaded["warnings"] = warnings;
    return json_response(200, reloaded);
  }
  return json_response(422, {{"error", "bad_pack"},
                             {"message", "the pack is refused, and the old one stays: " + problems.front()},
                             {"problems", problems}});
}

net::Response fetch_description(const Call& /*call*/) {
  return {200, std::string(openapi_files().front().text), json_type};
}

/// What stands for `{id}`, which is empty if the pattern has none; or nothing if `path` does not fit.
std::optional<std::string> fit(std::string_view pattern, std::string_view path) {
  constexpr std::string_view hole = "{id}";
  const std::size_t at = pattern.find(hole);
  if (at == std::string_view::npos) return pattern == path ? std::optional("") : std::nullopt;
  const std::string_view rest = pattern.substr(at + hole.size());
  if (!path.starts_with(pattern.substr(0, at)) || !path.substr(at).ends_with(rest)) return std::nullopt;
  const std::string_view id = path.substr(at, path.size() - at - rest.size());
  return is_match_id(id) ? std::optional(std::string(id)) : std::nullopt;
}

/// A key that is passed over would let its sender believe that it had had an effect.
std::optional<net::Response> refuse_unknown_keys(const Route& route, const Call& call) {
  std::vector<std::string_view> known(route.parameters.begin(), route.parameters.end());
  std::erase(known, "");
  for (const auto& entry : call.query) {
    if (std::ranges::find(known, entry.first) == known.end())
      return error_response(
          400, "bad_request",
          fmt::format("{} is not a parameter here{}", in_quotes(entry.first), did_you_mean(entry.first, known)));
  }
  if (route.reads_body) return std::nullopt;
  auto document = read_body(call.request);
  if (!document) return document.error();
  report::JsonValue(*document).has_only({});
  return refusal_of(*document);
}

net::Response answer_route(const Route& route, const Call& call) {
  if (auto refusal = refuse_unknown_keys(route, call)) return *std::move(refusal);
  return call.context.registry.wait_until_resumed(call.id) ? route.answer(call) : shutting_down();
}

net::Response route(const ServerContext& context, const net::Request& request) {
  const std::optional<net::Query> query = request.query();
  if (!query)
    return error_response(400, "bad_request", "the URL has a character that must be percent-encoded, or a bad escape");
  std::string allowed;
  for (const Route& each : api_routes()) {
    const std::optional<std::string> id = fit(each.path, request.path());
    if (!id) continue;
    if (each.method == request.method) return answer_route(each, {context, request, *id, *query});
    allowed.append(allowed.empty() ? "" : ", ").append(each.method);
  }
  if (allowed.empty()) return error_response(404, "not_found", "there is no such route");
  net::Response refusal = error_response(405, "wrong_method", "this route takes " + allowed);
  refusal.headers = {{"Allow", allowed}};
  return refusal;
}

net::Response or_internal_error(const std::function<net::Response()>& answer) {
  try {
    return answer();
  } catch (const std::exception& failure) {
    spdlog::error("a request to the API failed: {}", printable(failure.what()));
    return error_response(500, "internal", failure.what());
  }
}

}  // namespace

std::span<const Route> api_routes() {
  static constexpr auto routes = std::to_array<Route>({
      {"POST", "/v1/matches", create_match, true},
      {"GET", "/v1/matches", list_matches},
      {"GET", "/v1/matches/{id}", inspect_match},
      {"POST", "/v1/matches/{id}/end", end_match},
      {"POST", "/v1/matches/{id}/seats", add_seat, true},
      {"POST", "/v1/matches/{id}/kick", kick_seat, true},
      {"POST", "/v1/matches/{id}/marks", mark_match, true},
      {"POST", "/v1/matches/{id}/acts", order_acts, true},
      {"POST", "/v1/matches/{id}/messages", send_message, true},
      {"GET", "/v1/matches/{id}/events", stream_events, false, {"after", "kinds"}},
      {"POST", "/v1/matches/{id}/adopt", adopt_match},
      {"POST", "/v1/matches/{id}/save", save_match, true},
      {"GET", "/v1/matches/{id}/result", fetch_result},
      {"GET", "/v1/matches/{id}/recording", fetch_recording},
      {"POST", "/v1/saves", resume_save, true, {"id"}},
      {"GET", "/v1/results", list_results, false, {"after", "limit"}},
      {"GET", "/v1/pack", inspect_pack},
      {"POST", "/v1/pack/reload", reload},
      {"GET", "/v1/openapi.json", fetch_description},
  });
  return routes;
}

std::string subject_of(const net::Request& request) {
  // Reading one of these takes many times its size in memory.
  if (request.body_file || request.body.size() > net::max_body_bytes) return "/large";
  if (request.path() == pack_subject) return pack_subject;
  constexpr std::string_view matches = "/v1/matches/";
  if (!request.path().starts_with(matches)) return "";
  const std::string_view rest = request.path().substr(matches.size());
  return std::string(rest.substr(0, rest.find('/')));
}

net::Response answer_api(const ServerContext& context, const net::Request& request) {
  return or_internal_error([&] { return route(context, request); });
}

net::Response create_named_match(const ServerContext& context, const std::string& id, std::string body) {
  const net::Request request{.body = std::move(body)};
  const bool adopts = trimmed(request.body) == "adopt" && is_match_id(id);
  return or_internal_error([&] { return (adopts ? adopt_match : create_match)({context, request, id}); });
}

net::Response json_response(unsigned status, const Json& body) {
  return {status, report::to_line(body) + '\n', json_type};
}

net::Response error_response(unsigned status, const char* code, const std::string& message) {
  return json_response(status, {{"error", code}, {"message", message}});
}

net::Response no_such_match(const Call& call) {
  return error_response(404, "no_such_match", "there is no match " + in_quotes(call.id));
}

net::Response try_later(const char* code, const std::string& message) {
  net::Response refusal = error_response(503, code, message);
  refusal.headers = {{"Retry-After", "5"}};
  return refusal;
}

net::Response shutting_down() { return try_later("draining", "the server is shutting down"); }

Result<report::JsonDocument, net::Response> read_body(const net::Request& request) {
  auto document = report::JsonDocument::parse(request.body.empty() ? std::string_view("{}") : request.body);
  if (!document) return error_response(400, "bad_request", "the body: " + document.error().message);
  return *std::move(document);
}

std::optional<net::Response> refusal_of(const report::JsonDocument& document) {
  const std::vector<std::string>& problems = document.listed();
  if (problems.empty()) return std::nullopt;
  return json_response(400, {{"error", "bad_request"}, {"message", problems.front()}, {"problems", problems}});
}

Result<std::string, net::Response> save_key(const net::Request& request) {
  const auto header = std::ranges::find(request.headers, "riposte-save-key",
                                        [](const auto& field) { return ascii_lower(field.first); });
  if (header == request.headers.end()) return std::string();
  // An empty one is a key that went missing, and must not pass for a wish to have none.
  if (header->second.empty() || header->second.size() > max_secret_bytes)
    return error_response(400, "bad_request",
                          fmt::format("Riposte-Save-Key must have from 1 to {} bytes", max_secret_bytes));
  return header->second;
}

}  // namespace riposte::host
