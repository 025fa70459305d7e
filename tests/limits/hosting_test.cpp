#include <cmath>

#include "host/auth/tokens.hpp"
#include "host/events/event_streams.hpp"
#include "host/limits.hpp"
#include "lab/limits.hpp"
#include "limits/limit.hpp"
#include "match/limits.hpp"
#include "match/rooms/practice_room.hpp"
#include "net/http/fetch.hpp"
#include "replay/limits.hpp"
#include "support/host/admin.hpp"
#include "support/host/backend.hpp"
#include "support/host/backstage.hpp"
#include "support/host/process.hpp"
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

  bool receive_into(net::Message& message) override {
    if (waiting_ == 0) return false;
    --waiting_;
    message = wire::encode(wire::Inputs{.epoch = 1});
    return true;
  }
  void send(net::Octets /*message*/) override {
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

std::string in_match(const std::string& route, const std::string& body) {
  Served served;
  served.start();
  served.create(two_seats);
  return refusal_in(served.call("POST /v1/matches/m/" + route, body));
}

std::string with_messages_at_once(size_t count, bool is_backend) {
  const std::unique_ptr<match::Match> match = Backstage::match_called("m");
  match::Output output;
  match->add_seat({{.seat = 1}}, output);
  match->admit({match::ClientId{1}, 1}, output);
  for (size_t i = 0; i < 2 * count; ++i) {
    output.messages.clear();
    if (is_backend ? !match->send_message({}, output)
                   : match->receive(match::ClientId{1}, wire::CustomMessage{}, output) && !output.messages.empty())
      return "dropped";
  }
  return "";
}

std::string with_act_ids(size_t count) {
  const std::unique_ptr<match::Match> match = Backstage::match_called("m");
  match::Output output;
  for (size_t i = 0; i < count; ++i) match->order({}, std::to_string(i));
  match->tick(output);
  return match->has_taken_acts("0") ? "" : "forgotten";
}

std::string with_delays(size_t count) {
  Served served;
  served.start();
  served.create(two_seats);
  std::deque<client::Client> spectators;
  for (size_t i = 1; i <= count; ++i) {
    client::Client& each =
        spectators.emplace_back(served.connect({.token = host::mint_token({.match = "m", .delay = static_cast<int>(i)},
                                                                          host::unix_now() + 60, token_secret)}));
    eventually([&] { return each.poll(), each.session().status() != client::Status::joining; });
  }
  return spectators.back().session().reason();
}

std::string with_streams(size_t count) {
  Backstage stage;
  const host::EventStreams streams(stage.recordings, *stage.results, nullptr, stage.metrics);
  stage.metrics.event_streams.Set(static_cast<double>(count - 1));
  return streams.is_full() ? "full" : "";
}

std::string in_journal(size_t mebibytes) {
  bucket::Journal journal;
  journal.recording.resize((mebibytes << 20) - 1);
  return fault_of(journal.add(bucket::Entry{.from = journal.recording.size(), .bytes = "x"}));
}

std::string in_shard_report(size_t bytes) {
  const TempFolder folder;
  write_text(folder / "shard-0-of-1.json", "");
  std::filesystem::resize_file(folder / "shard-0-of-1.json", bytes);
  const std::string fault = riposte({"replay", "verify", "--merge", folder.path()}).err;
  return fault.find("is not the report") == std::string::npos ? fault : "";
}

/// The command is refused either way, but for another reason if it takes the flag.
std::string in_flag(std::vector<std::string> command, const std::string& flag, const std::string& value) {
  command.insert(command.end(), {flag, value, "--content", "/nowhere"});
  const std::string fault = riposte(command).err;
  return fault.find("/nowhere") == std::string::npos ? fault : "";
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
      {"max_secret_lines", host::max_secret_lines, "up to 8",
       [](size_t n) {
         return fault_of(host::find_secret({repeated(n, std::string(32, 'x'), "\n")}, "", "key", false));
       }},
      {"max_request_acts", host::max_request_acts, "at most 256",
       [](size_t n) {
         return in_match("acts", fmt::format(R"({{"acts": [{}]}})", repeated(n, R"({{"act": "pause"}})")));
       }},
      {"max_act_ids", replay::max_act_ids, "forgotten", with_act_ids},
      {"max_custom_message_bytes", wire::max_custom_message_bytes, "at most 512",
       [](size_t n) { return in_match("messages", fmt::format(R"({{"text": "{}"}})", std::string(n, 'x'))); }},
      {"max_player_messages", match::max_player_messages, "dropped",
       [](size_t n) { return with_messages_at_once(n, false); }},
      {"max_backend_messages", match::max_backend_messages, "dropped",
       [](size_t n) { return with_messages_at_once(n, true); }},
      {"max_spectator_delay", match::max_spectator_delay, "up to 600",
       [](size_t n) {
         return fault_of(host::check_token(
             host::mint_token({.match = "m", .delay = static_cast<int>(n)}, 9, token_secret), 0, token_secret));
       }},
      {"max_match_delays", host::max_match_delays, "4 other delays", with_delays},
      {"max_event_streams", host::max_event_streams, "full", with_streams},
      {"max_object_bytes", bucket::max_object_bytes >> 20, "is over", in_journal},
      {"max_store_interval", bucket::max_store_interval.count(), "60000",
       [](size_t n) { return in_flag({"serve"}, "--store-interval", std::to_string(n)); }},
      {"max_shards", lab::max_shards, "up to 100000",
       [](size_t n) {
         return in_flag({"replay", "verify", "a.rpl"}, "--shard", fmt::format("0/{}", n));
       }},
      {"max_shard_bytes", lab::max_shard_bytes, "larger than the limit", in_shard_report},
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
