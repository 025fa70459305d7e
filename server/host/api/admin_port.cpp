#include "host/api/admin_port.hpp"

#include "core/text.hpp"
#include "host/api/api.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

bool is_api(const net::Request& request) { return request.path() == "/v1" || request.path().starts_with("/v1/"); }

net::Response readiness(const Venue& venue) {
  if (venue.is_starting) return {503, "resuming matches\n"};
  if (venue.is_draining) return {503, "draining\n"};
  if (venue.is_disk_failing()) return {503, "the disk is failing\n"};
  return {200, "ok\n"};
}

net::Response metrics(const Venue& venue) {
  venue.metrics.disk_failing.Set(venue.is_disk_failing() ? 1 : 0);
  venue.metrics.load.Set(venue.directory.least_load());
  return {200, venue.metrics.text(), "text/plain; version=0.0.4; charset=utf-8"};
}

bool has_key(const net::Request& request, const std::string& key) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view given = request.header("authorization");
  return ascii_lower(given.substr(0, scheme.size())) == scheme && are_same(trimmed(given.substr(scheme.size())), key);
}

}  // namespace

net::Response only_get(const net::Request& request, net::Response response) {
  if (request.method == "GET") return response;
  return {.status = 405, .body = "only GET and HEAD are allowed here\n", .headers = {{"Allow", "GET, HEAD"}}};
}

net::Response answer_health(const net::Request& request) {
  return request.path() == "/healthz" ? only_get(request, {200, "ok\n"}) : net::Response{404, "not found\n"};
}

net::Service admin_service(const std::unique_ptr<Venue>& venue, const std::string& key, net::Loop& api) {
  const auto answer = [&venue, &api](net::Request request, net::Respond respond) {
    if (request.path() == "/readyz") return respond(only_get(request, readiness(*venue)));
    if (request.path() == "/metrics") return respond(only_get(request, metrics(*venue)));
    if (!is_api(request)) return respond(answer_health(request));
    api.post(
        [&venue, request = std::move(request), respond = std::move(respond)] { respond(answer_api(*venue, request)); });
  };
  const auto vet = [&venue, &key](const net::Request& request) -> std::variant<std::size_t, net::Response> {
    if (!is_api(request)) return net::max_body_bytes;
    if (has_key(request, key)) return request.path() == "/v1/saves" ? max_save_bytes : max_request_bytes;
    venue->metrics.refused_keys.Increment();
    net::Response refusal =
        error_response(401, "unauthorized", "this needs the admin key, as Authorization: Bearer KEY");
    refusal.headers = {{"WWW-Authenticate", "Bearer"}};
    return refusal;
  };
  return {.on_request = answer, .vet = vet};
}

}  // namespace riposte::host
