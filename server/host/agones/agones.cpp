#include "host/agones/agones.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/api/api.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

using namespace std::chrono_literals;
using net::Clock;

/// Agones asks for one in every 5 s, unless the Fleet says otherwise.
constexpr auto ping_interval = 1s;
/// Between looks at how the server stands, and between tries at a sidecar that does not answer.
constexpr auto pause = 250ms;
constexpr auto patience = 2s;

}  // namespace

Agones::Agones(const ServerContext& context, net::Loop& game, CallQueue& api, std::function<void()> drain)
    : context_(context),
      game_(game),
      api_(api),
      drain_(std::move(drain)),
      reconciler_(context.options.max_matches, std::chrono::seconds(context.options.idle_seconds)) {
  spdlog::info("Agones: its sidecar is expected on port {}", context.options.agones_port);
  thread_.loop().post([this] {
    watch();
    ping();
    reconcile();
  });
}

void Agones::send(const net::Request& request, std::function<void(const net::Fetched&)> done, net::ReadBody read_body) {
  const auto note = [this, path = request.target, done = std::move(done)](const net::Fetched& fetched) {
    const std::string fault = fetched.is_success() ? "" : fetched.cause();
    if (std::exchange(faults_[path], fault) != fault && !fault.empty() && !is_shut_down_)
      spdlog::warn("Agones: {}: {}", path, fault);
    done(fetched);
  };
  net::fetch(thread_.loop(), {"127.0.0.1", std::to_string(context_.options.agones_port), request.target}, nullptr,
             request, patience, note, std::move(read_body));
}

void Agones::watch() {
  line_.clear();
  send(
      {"GET", "/watch/gameserver"},
      [this](const net::Fetched&) { watching_.at(Clock::now() + pause, [this] { watch(); }); },
      [this](std::string_view bytes) { return read(bytes); });
}

bool Agones::read(std::string_view bytes) {
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
    const std::string line = std::exchange(line_, {}).append(bytes.substr(0, end));
    if (line.size() > max_watch_line_bytes) return false;
    if (trimmed(line).empty()) continue;
    if (Result<GameServer> seen = read_game_server(line)) {
      note_address(*seen);
      std::map<std::string, std::string> requests = reconciler_.see(*std::move(seen));
      context_.registry.limit_matches(static_cast<std::size_t>(reconciler_.most_matches()));
      for (auto& request : requests) create(request.first, std::move(request.second));
      reconcile();
    } else {
      spdlog::warn("Agones: a line of the watch is passed over: {}", printable(seen.error().message));
    }
  }
  return line_.append(bytes).size() <= max_watch_line_bytes;
}

void Agones::note_address(const GameServer& seen) {
  context_.address.fill(seen.address, seen.port);
  if (context_.failover == nullptr) return;
  context_.failover->post([url = context_.address.url()](bucket::Failover& failover) { failover.set_address(url); });
}

void Agones::create(const std::string& match, std::string request) {
  api_.post(match, [this, match, request = std::move(request)] {
    const net::Response response = create_named_match(context_, match, request);
    std::string refusal;
    if (response.status / 100 != 2) {
      const auto error = report::Json::parse(response.body);
      refusal = fmt::format("{}: {}", error.value("error", ""), error.value("message", ""));
      spdlog::warn("Agones: match {} is refused: {}", in_quotes(match), printable(refusal));
    }
    thread_.loop().post([this, match, refusal, is_new = response.status == 201 || response.status == 202] {
      reconciler_.answer(match, refusal, is_new);
      reconcile();
    });
  });
}

void Agones::ping() {
  game_.post([this] {
    thread_.loop().post([this] {
      send(sidecar_request("POST", "/health"),
           [this](const net::Fetched&) { pinging_.at(Clock::now() + ping_interval, [this] { ping(); }); });
    });
  });
}

void Agones::reconcile() {
  if (is_sending_ || is_shut_down_) return;
  const std::size_t ended = context_.registry.ended();
  const std::size_t matches = context_.registry.size();
  const bool has_capacity = !context_.is_draining && !context_.is_disk_failing() && !context_.is_store_failing() &&
                            context_.registry.has_capacity();
  const auto request =
      reconciler_.next({matches, has_capacity, context_.result_writer.owes_results(), ended}, Clock::now());
  if (reconciler_.is_over() && !context_.is_draining) {
    spdlog::info("Agones: it has had no match for {} s, and shuts down", context_.options.idle_seconds);
    drain_();
  }
  if (!request) return reconciling_.at(Clock::now() + pause, [this] { reconcile(); });
  is_sending_ = true;
  send(*request, [this](const net::Fetched& fetched) {
    is_sending_ = false;
    // What the sidecar has refused as wrong, it would refuse again.
    const bool is_done = fetched.is_success() || fetched.status == 400;
    reconciler_.finish_request(is_done);
    reconciling_.at(Clock::now() + (is_done ? 0ms : pause), [this] { reconcile(); });
  });
}

void Agones::shut_down() {
  const auto answered = std::make_shared<std::promise<void>>();
  const std::future<void> answer = answered->get_future();
  thread_.loop().post([this, answered] {
    is_shut_down_ = true;
    send(sidecar_request("POST", "/shutdown"), [answered](const net::Fetched& fetched) {
      if (!fetched.is_success()) spdlog::warn("Agones: /shutdown: {}", fetched.cause());
      answered->set_value();
    });
  });
  answer.wait();
  thread_.stop();
}

}  // namespace riposte::host
