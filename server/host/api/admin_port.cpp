#include "host/api/admin_port.hpp"

#include "core/text.hpp"
#include "host/api/api.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

bool is_api(const net::Request& request) { return request.path() == "/v1" || request.path().starts_with("/v1/"); }

net::Response readiness(const ServerContext& context) {
  if (context.is_starting) return {503, "resuming matches\n"};
  if (context.is_draining) return {503, "draining\n"};
  if (context.is_disk_failing()) return {503, "the disk is failing\n"};
  if (context.is_store_failing()) return {503, "the store is failing\n"};
  return {200, "ok\n"};
}

net::Response metrics(const ServerContext& context) {
  context.metrics.disk_failing.Set(context.is_disk_failing() ? 1 : 0);
  context.metrics.load.Set(context.registry.least_load());
  return {200, context.metrics.text(), "text/plain; version=0.0.4; charset=utf-8"};
}

bool has_key(const net::Request& request, const Secret& key) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view given = request.header("authorization");
  const auto is_given = [&](const std::string& line) { return are_same(trimmed(given.substr(scheme.size())), line); };
  return ascii_lower(given.substr(0, scheme.size())) == scheme &&
         std::ranges::any_of(secret_lines(key.get()), is_given);
}

}  // namespace

net::Response only_get(const net::Request& request, net::Response response) {
  if (request.method == "GET") return response;
  return {.status = 405, .body = "only GET and HEAD are allowed here\n", .headers = {{"Allow", "GET, HEAD"}}};
}

net::Response answer_health(const net::Request& request) {
  return request.path() == "/healthz" ? only_get(request, {200, "ok\n"}) : net::Response{404, "not found\n"};
}

net::Service admin_service(const std::unique_ptr<ServerContext>& context, const Secret& key, CallQueue& api) {
  const auto answer = [&context, &api](net::Request request, net::Respond respond) {
    if (request.path() == "/readyz") return respond(only_get(request, readiness(*context)));
    if (request.path() == "/metrics") return respond(only_get(request, metrics(*context)));
    if (!is_api(request)) return respond(answer_health(request));
    const std::string subject = subject_of(request);
    api.post(subject, [&context, request = std::move(request), respond = std::move(respond)] {
      respond(answer_api(*context, request));
    });
  };
  const auto vet = [&context, &key](const net::Request& request) -> std::variant<net::BodyLimit, net::Response> {
    if (!is_api(request)) return net::BodyLimit{};
    if (has_key(request, key))
      return request.path() == "/v1/saves" ? net::BodyLimit{max_save_bytes, context->options.data}
                                           : net::BodyLimit{max_request_bytes};
    context->metrics.refused_keys.Increment();
    net::Response refusal =
        error_response(401, "unauthorized", "the admin key is missing or wrong; send it as Authorization: Bearer KEY");
    refusal.headers = {{"WWW-Authenticate", "Bearer"}};
    return refusal;
  };
  return {.on_request = answer, .vet = vet};
}

}  // namespace riposte::host
