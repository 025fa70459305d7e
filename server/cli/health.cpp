#include <fmt/core.h>

#include "cli/commands.hpp"
#include "net/http/fetch.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

constexpr std::chrono::seconds patience{3};

/// A port that is bound to every address is asked on loopback.
std::string reachable(const std::string& bind) {
  if (bind == "0.0.0.0") return "127.0.0.1";
  return bind == "::" ? "::1" : bind;
}

}  // namespace

Exit health(const HealthOptions& options) {
  const host::Options& server = options.server;
  const net::Url url{reachable(server.admin_bind), std::to_string(server.admin_port),
                     options.ready ? "/readyz" : "/healthz"};
  net::Loop loop;
  net::Fetched answer;
  // The certificate names the server as the world knows it, and not as it is known from here.
  net::fetch(loop, url, server.admin_tls ? net::trusting_tls() : nullptr, {"GET"}, patience, [&](net::Fetched fetched) {
    answer = std::move(fetched);
    loop.stop();
  });
  loop.run();
  const bool is_ok = answer.is_success();
  const std::string message = is_ok ? "ok" : fmt::format("{}{}: {}", url.authority(), url.target, answer.cause());
  print(options.json ? report::to_line({{"ok", is_ok}, {"message", message}}) : printable(message));
  return is_ok ? Exit::success : Exit::difference;
}

}  // namespace riposte::cli
