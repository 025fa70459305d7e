#include <cmath>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "limits/limit.hpp"
#include "match/limits.hpp"
#include "match/practice_room.hpp"
#include "net/fetch.hpp"
#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/backstage.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test {
namespace {

using std::size_t;

std::string refusal_in(const Answer& answer) {
  return answer.status < 300 ? "" : fmt::format("{} {}", answer.status, answer.body);
}

std::string from_api(const std::string& route, const std::string& body = "") {
  Served served;
  served.start();
  return refusal_in(
      request(served.server->admin_port(), route, body, fmt::format("Authorization: Bearer {}\r\n", admin_key)));
}

std::string creating(const std::string& keys) { return from_api("POST /v1/matches", '{' + keys + '}'); }

std::string in_save(size_t bytes) {
  const std::string refusal = from_api("POST /v1/saves", std::string(bytes, 'x'));
  return refusal.find("bad_save") == std::string::npos ? refusal : "";
}

std::string without_key(size_t header_bytes, size_t body_bytes) {
  Served served;
  served.start();
  const RawSocket socket(served.server->port());
  const std::string head = fmt::format("GET /healthz HTTP/1.1\r\nContent-Length: {}\r\nCookie: ", body_bytes);
  socket.send(fmt::format("{:x<{}}\r\n\r\n{}", head, header_bytes - 4, std::string(body_bytes, 'x')));
  const std::string answer = socket.read(12);
  return answer.ends_with("200") ? "" : answer;
}

std::string with_secret(size_t bytes) {
  return fault_of(host::find_secret({std::string(bytes, 'x')}, "", "key", false));
}

/// Anything but its length is wrong with it.
std::string in_token(size_t bytes) {
  const std::string fault = fault_of(host::check_token(std::string(bytes, 'x'), 0, token_secret));
  return fault.find(" is over ") == std::string::npos ? "" : fault;
}

std::string with_guests(size_t count) {
  Served served;
  served.start();
  std::deque<RawSocket> guests;
  const Bytes join = wire::encode(wire::Join{});
  for (size_t i = 0; i < count; ++i) {
    guests.emplace_back(served.server->port()).upgrade();
    guests.back().send_frame(2, std::string(join.begin(), join.end()));
    const std::string answer = guests.back().read_frame().payload;
    const wire::ServerMessage message = *wire::decode_server_message(Bytes(answer.begin(), answer.end()));
    if (const auto* refusal = std::get_if<wire::Refusal>(&message)) return refusal->message;
  }
  return "";
}

/// A client that has sent so many messages at once. It notes how many still wait when it is first sent a snapshot.
class Burst : public net::Connection {
 public:
  explicit Burst(size_t count) : count_(count), waiting_(count) {}

  std::optional<net::Message> receive() override {
    if (waiting_ == 0) return std::nullopt;
    --waiting_;
    return wire::encode(wire::Inputs{.epoch = 1});
  }
  void send(net::Message /*message*/) override {
    if (waiting_ < count_ && !std::exchange(has_told_, true)) left.set_value(waiting_);
  }
  std::optional<net::Stop> stopped() const override { return std::nullopt; }
  void close() override {}
  std::string peer() const override { return ""; }

  std::promise<size_t> left;

 private:
  size_t count_;
  size_t waiting_;
  bool has_told_ = false;
};

std::string with_burst(size_t count) {
  Backstage stage;
  const auto burst = std::make_shared<Burst>(count);
  stage.add("m")->adopt({match::ClientId{1}, {}, match::TokenClaims{"m"}}, {burst});
  const size_t left = burst->left.get_future().get();
  return left == 0 ? "" : fmt::format("{} waits", left);
}

std::string with_load(size_t percent) {
  Backstage stage;
  stage.add("m", 2, 0.5);
  return stage.registry.capacity_error((static_cast<double>(percent) - 50.001) / 100).value_or("");
}

std::string with_disk_backlog(size_t bytes) {
  Backstage stage;
  std::promise<void> disk;
  stage.recordings.then([&] { disk.get_future().wait(); });
  stage.recordings.submit({"m", {replay::BlockKind::ticks, Bytes(bytes)}});
  const bool is_failing = stage.recordings.is_failing();
  disk.set_value();
  stage.recordings.wait_until_written(patience());
  return is_failing ? "it is failing" : "";
}

std::string with_units(size_t count) {
  Backstage stage;
  return stage.add("m", count)->has_own_thread() ? "a thread of its own" : "";
}

std::string in_answer_header(size_t bytes) {
  const FakeBackend backend(fmt::format("{:x<{}}\r\n\r\n", "HTTP/1.1 200 OK\r\nSet-Cookie: ", bytes - 4));
  net::Loop loop;
  net::Fetched answer;
  net::fetch(loop, net::parse_url(backend.url(), "http").value_or(net::Url{}), nullptr, {"POST"},
             std::chrono::minutes(1), [&](net::Fetched fetched) { answer = std::move(fetched); });
  loop.finish();
  loop.run();
  return answer.is_success() ? "" : answer.cause();
}

std::string since_expiry(size_t seconds) {
  return fault_of(host::check_token(host::mint_token({"m", 1}, 1000, token_secret),
                                    1000 + static_cast<std::int64_t>(seconds), token_secret));
}

/// The bytes come as marks, in steps of 1 MiB. The ticks themselves take the rest of the last.
std::string in_practice_recording(size_t mebibytes) {
  int matches = 0;
  const auto content = Fight().scenario().content;
  match::PracticeRoom room(
      [&] {
        return replay::Checkpoint{content, {}, {std::to_string(++matches), true}};
      },
      [](const match::TokenClaims&) { return ""; });
  match::Output output;
  room.join({match::ClientId{1}, {.spectate = true}}, output);
  for (size_t i = 1; i < mebibytes; ++i) {
    room.match()->note({replay::NoteKind::mark, std::string(size_t{1} << 20, 'x')});
    room.tick(output);
    output.blocks.clear();
  }
  return matches == 1 ? "" : "it starts afresh";
}

std::vector<Limit> hosting_limits() {
  const auto with_text = [](const char* pattern) {
    return [=](size_t n) { return creating(fmt::format(fmt::runtime(pattern), std::string(n, 'x'))); };
  };
  constexpr const char* seat = R"({{"player": "p{}", "unit": "knight", "team": 1}})";
  return {
      {"max_guests", match::max_guests, "full", with_guests},
      {"max_seats", match::max_seats, "at most 256",
       [](size_t n) { return creating(fmt::format(R"("seats": [{}])", repeated(n, seat))); }},
      {"max_header_bytes", net::max_header_bytes, "431", [](size_t n) { return without_key(n, 0); }},
      {"max_body_bytes", net::max_body_bytes, "413", [](size_t n) { return without_key(100, n); }},
      {"max_request_bytes", host::max_request_bytes, "413", [](size_t n) { return creating(std::string(n - 2, ' ')); }},
      {"max_save_bytes", host::max_save_bytes, "413", in_save},
      {"max_match_id_bytes", host::max_match_id_bytes, "1 to 64", with_text(R"("id": "{}")")},
      {"max_note_bytes", host::max_note_bytes, "256 bytes", with_text(R"("labels": {{"a": "{}"}})")},
      {"max_labels", host::max_labels, "at most 32",
       [](size_t n) { return creating(fmt::format(R"("labels": {{{}}})", repeated(n, R"("k{}": "v")"))); }},
      {"max_match_seconds", host::max_match_seconds, "86400",
       [](size_t n) { return creating(fmt::format(R"("max_seconds": {})", n)); }},
      {"max_page_results", host::max_page_results, "1 to 1000",
       [](size_t n) { return from_api(fmt::format("GET /v1/results?limit={}", n)); }},
      {"max_simulated_delay", host::max_simulated_delay.count(), "to 1000ms",
       [](size_t n) { return fault_of(host::parse_conditions(fmt::format("{0}ms,jitter={0}ms", n))); }},
      {"max_simulated_loss", host::max_simulated_loss, "to 50%",
       [](size_t n) { return fault_of(host::parse_conditions(fmt::format("0ms,loss={}%", n))); }},
      {"max_token_bytes", host::max_token_bytes, "4096 bytes", in_token},
      {"max_secret_bytes", host::max_secret_bytes, "1024 bytes", with_secret},
      {"min_secret_bytes", 0, "from 32", [](size_t n) { return with_secret(host::min_secret_bytes - n); }},
      {"max_clock_skew_seconds", host::max_clock_skew_seconds, "has expired", since_expiry},
      {"max_answer_header_bytes", net::max_answer_header_bytes, "header limit", in_answer_header},
      {"max_shared_units", host::max_shared_units, "of its own", with_units},
      {"max_practice_recording_bytes", match::max_practice_recording_bytes >> 20, "afresh", in_practice_recording},
      {"max_tick_messages", host::max_tick_messages, "1 waits", with_burst},
      {"max_worker_load", static_cast<size_t>(std::lround(host::max_worker_load * 100)), "71% busy", with_load},
      {"max_archive_backlog_bytes", host::max_archive_backlog_bytes, "failing", with_disk_backlog},
  };
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Hosting, Limits, testing::ValuesIn(hosting_limits()));

}  // namespace riposte::test
