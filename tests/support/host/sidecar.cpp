#include "support/host/sidecar.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/ensure.hpp"
#include "report/json.hpp"
#include "support/host/backend.hpp"
#include "support/host/ports.hpp"

namespace riposte::test {
namespace {

using report::Json;

constexpr const char* prefix = "agones.dev/sdk-";

void send_all(int connection, const std::string& bytes) { send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

}  // namespace

std::string FakeSidecar::State::of(const std::string& match) const {
  const auto found = annotations.find(fmt::format("{}match-{}", prefix, match));
  return found == annotations.end() ? "" : found->second;
}

std::string FakeSidecar::State::line() const {
  Json status{{"state", state}, {"address", "127.0.0.1"}, {"players", nullptr}, {"counters", Json::object()}};
  status["ports"] = Json::array({{{"name", "game"}, {"port", 7010}}});
  if (capacity)
    status["counters"]["matches"] = {{"count", std::to_string(count)}, {"capacity", std::to_string(*capacity)}};
  const Json meta{{"name", "riposte-1"}, {"deletion_timestamp", "0"}, {"labels", labels}, {"annotations", annotations}};
  return Json{{"result", {{"object_meta", meta}, {"status", status}}}}.dump() + '\n';
}

FakeSidecar::FakeSidecar(std::optional<std::int64_t> capacity, Kind kind)
    : listener_(bind_free_port(port_)), kind_(kind), state_{.capacity = capacity} {}

FakeSidecar::~FakeSidecar() {
  shutdown(listener_, SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
  close(listener_);
  drop_watchers();
}

void FakeSidecar::start() {
  ensure(listen(listener_, SOMAXCONN) == 0, "the sidecar listens");
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) serve(connection);
  });
}

void FakeSidecar::serve(int connection) {
  const std::string text = read_request(connection);
  const std::string route = text.substr(0, text.find(" HTTP/"));
  const std::scoped_lock lock(mutex_);
  const std::string before = state_.line();
  if (route == "GET /watch/gameserver") {
    send_all(connection, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
    watchers_.push_back(connection);
    return stream(before);
  }
  if (!route.empty()) {
    const std::string body = text.substr(text.find("\r\n\r\n") + 4);
    const int status = answer(route, body);
    if (status != 200) state_.faults.push_back(fmt::format("{} {}: {}", route, body, status));
    send_all(connection, fmt::format("HTTP/1.1 {} \r\nContent-Length: 2\r\n\r\n{{}}", status));
  }
  close(connection);
  if (state_.line() != before && (kind_ != Kind::local || !route.starts_with("PATCH"))) stream(state_.line());
}

int FakeSidecar::answer(const std::string& route, const std::string& body) {
  static const std::map<std::string, std::string> states{
      {"POST /ready", "Ready"}, {"POST /allocate", "Allocated"}, {"POST /shutdown", "Shutdown"}};
  if (!Json::accept(body)) return 400;
  if (route == "PATCH /v1beta1/counters/matches") return update_counter(body);
  if (states.contains(route)) {
    state_.state = states.at(route);
  } else if (route == "POST /health") {
    ++state_.pings;
  } else if (route == "PUT /metadata/annotation") {
    const Json pair = Json::parse(body);
    state_.annotations[prefix + pair.at("key").get<std::string>()] = pair.at("value");
  } else {
    return 404;
  }
  return 200;
}

int FakeSidecar::update_counter(const std::string& body) {
  const Json change = Json::parse(body);
  if (!state_.capacity || change.size() != 1 || !change.front().is_string()) return 500;
  const std::int64_t value =
      std::stoll(change.front().get<std::string>()) + (change.contains("countDiff") ? state_.count : 0);
  if (value < 0) return 500;
  if (change.contains("capacity")) {
    state_.capacity = value;
    state_.count = std::min(state_.count, value);
    return 200;
  }
  if ((!change.contains("count") && !change.contains("countDiff")) || value > *state_.capacity) return 500;
  state_.count = value;
  return 200;
}

/// In two chunks, since a line may come in any number.
void FakeSidecar::stream(const std::string& bytes) const {
  for (const int watcher : watchers_) {
    for (const std::string& part : {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)})
      send_all(watcher, fmt::format("{:x}\r\n{}\r\n", part.size(), part));
  }
}

bool FakeSidecar::allocate(const std::string& match, const std::string& request) {
  const std::scoped_lock lock(mutex_);
  const bool is_up = state_.state == "Ready" || (state_.state == "Allocated" && state_.capacity);
  if (!is_up || (state_.capacity && state_.count >= *state_.capacity)) return false;
  state_.state = "Allocated";
  ++state_.count;
  state_.annotations["agones.dev/last-allocated"] = std::to_string(++allocations_);
  if (!match.empty()) state_.annotations[fmt::format("{}match-{}", prefix, match)] = request;
  stream(state_.line());
  return true;
}

void FakeSidecar::label(const std::string& key, const std::string& value) {
  const std::scoped_lock lock(mutex_);
  state_.labels[key] = value;
  stream(state_.line());
}

void FakeSidecar::say(const std::string& bytes) {
  const std::scoped_lock lock(mutex_);
  stream(bytes);
}

void FakeSidecar::drop_watchers() {
  const std::scoped_lock lock(mutex_);
  for (const int watcher : std::exchange(watchers_, {})) close(watcher);
}

std::size_t FakeSidecar::watchers() const {
  const std::scoped_lock lock(mutex_);
  return watchers_.size();
}

FakeSidecar::State FakeSidecar::now() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

}  // namespace riposte::test
