#include <fmt/core.h>
#include <openssl/crypto.h>
#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "fuzz/targets.hpp"
#include "host/agones/reconciler.hpp"
#include "host/api/api.hpp"
#include "lab/scenario/expectations.hpp"
#include "support/host/admin.hpp"
#include "support/host/sidecar.hpp"
#include "support/recordings.hpp"

namespace riposte::test::fuzz {
namespace {

bool play_scenario(std::string_view input) {
  static const pack::Pack pack = builtin_pack();
  // Making the pack ready takes most of the time.
  if (!report::JsonDocument::parse(input)) return false;
  auto scenario = lab::parse_scenario(input, "input.json", pack);
  if (!scenario) return false;
  scenario->last_tick = std::min(scenario->last_tick, scenario->world.tick + 20);
  lab::unmet_expectations(*scenario);
  return true;
}

Inputs scenario_seeds() {
  Inputs seeds{R"({"ticks": 9, "units": [{"name": "a", "unit": "knight", "team": 1, "position": [0, 0, 0]}],
    "inputs": [{"tick": 1, "unit": "a", "press": "light"}], "acts": [{"tick": 2, "act": "give", "item": "bow", "recipient": "a"}],
    "expect": [{"event": "state", "unit": "a", "tick": {"max": 5}}, {"event": "hit", "times": 0}, {"unit": "a", "hp": 1}, {"outcome": "unfinished"}]})"};
  for (const std::filesystem::path& file : files_in(source_path("tests/golden"))) {
    const bool has_own_pack = std::filesystem::is_directory(file.parent_path() / file.stem());
    if (file.extension() == ".json" && !has_own_pack) seeds.push_back(read_text(file));
  }
  return seeds;
}

/// Pieces in threes: a method and a target, an Idempotency-Key, and a body. They go to a real server on loopback, and
/// `@` in a target stands for the last match that they made. Beast reads the HTTP, so that is left valid.
bool call_admin_api(std::string_view input) {
  // These must outlast the server, whose threads use them as they stop.
  spdlog::default_logger();
  OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CRYPTO_STRINGS, nullptr);
  static Served served;
  if (!served.server) served.start();
  // The one other request that it reads.
  if (input.starts_with('{')) return static_cast<bool>(host::read_game_server(input));
  const auto send = [](const std::string& route, const std::string& body = "", const std::string& headers = "") {
    return request(served.server->admin_port(), route, body,
                   fmt::format("Authorization: Bearer {}\r\n{}", admin_key, headers));
  };
  Inputs pieces = pieces_of(input);
  pieces.resize(std::min<std::size_t>(pieces.size(), 12));
  Inputs made;
  bool is_taken = pieces.size() >= 3;
  for (std::size_t i = 2; i < pieces.size(); i += 3) {
    // A stream of events would not end.
    if (has_control(pieces[i - 2]) || has_control(pieces[i - 1]) || pieces[i - 2].find("/events") != std::string::npos)
      continue;
    const Answer answer = send(replaced(pieces[i - 2], "@", made.empty() ? "none" : made.back()), pieces[i],
                               pieces[i - 1].empty() ? "" : fmt::format("Idempotency-Key: {}\r\n", pieces[i - 1]));
    if (answer.status == 500) throw Bug(answer.body);
    is_taken &= answer.status < 300;
    if (answer.head.find("\r\nLocation: ") != std::string::npos) made.push_back(answer.json().at("id"));
  }
  for (const std::string& match : made) {
    const Answer ended = send(fmt::format("POST /v1/matches/{}/end", match));
    ensure(ended.status == 200 && ended.json().at("result").at("cause") != "failed", "a match that was made plays");
    std::filesystem::remove(served.folder / fmt::format("replays/{}.rpl", match));
  }
  return is_taken;
}

Inputs admin_seeds() {
  const std::string match = R"({"mode": "skirmish", "arena": "courtyard", "seed": 7, "tick_rate": 240,
    "snapshot_rate": 10, "interest_radius": 2.5, "labels": {"a": "b"}, "wait_seconds": 0, "ai_holds_seats": true,
    "seats": [{"player": "ada", "unit": "gunner", "team": 1, "level": 3, "cosmetic": {"hat": 1}, "hp": 5}],
    "bots": [{"unit": "raider", "team": 2, "count": 2, "position": [0, 0, 1], "yaw": 90}]})";
  const auto then = [&](const std::string& route, const std::string& body) {
    return joined({"POST /v1/matches", "", match, route, "", body});
  };
  Inputs seeds{then("POST /v1/matches/@/seats", R"({"player": "bo", "unit": "mage", "team": 2})"),
               then("POST /v1/matches/@/kick", R"({"seat": 1, "reason": "why"})"),
               then("POST /v1/matches/@/marks", R"({"name": "here"})"),
               then("POST /v1/matches/@/acts",
                    R"({"id": "a", "acts": [{"act": "give", "item": "tonic", "value": 2, "recipient": {"seat": 1}},
                 {"act": "spawn", "unit": "mage", "team": 2, "level": 2, "ai": "simple"}, {"act": "effect", "effect": "ward", "recipient": "each"},
                 {"act": "team", "team": 2, "recipient": {"player": "ada"}}, {"act": "round", "time": 1}, {"act": "pause", "time": 0.1}]})"),
               then("POST /v1/matches/@/messages", R"({"text": "hello", "team": 1})"),
               then("POST /v1/matches/@/save", R"({"end": true})"),
               then("GET /v1/matches/@/recording", ""),
               joined({"POST /v1/matches", "key", R"({"id": "named"})", "GET /v1/results?after=1&limit=5", "", ""}),
               FakeSidecar::State{"Allocated", 1, 5, {{"agones.dev/sdk-match-a", "{}"}}}.line()};
  Json seats = Json::parse(read_text(source_path("tests/golden/characters.json"))).at("units");
  seats.erase(2);
  seeds.push_back(joined({"POST /v1/matches", "", Json{{"seats", seats}}.dump()}));
  return seeds;
}

}  // namespace

const Target scenarios{"scenarios", play_scenario, scenario_seeds};
const Target admin{"admin", call_admin_api, admin_seeds};

}  // namespace riposte::test::fuzz
