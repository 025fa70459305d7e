#include <iostream>

#include "client/transport_selector.hpp"
#include "lab/bot.hpp"
#include "net/connection.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"
#include "support/host/transcript.hpp"

// keep FOLDER: writes one of each thing that this release stores or sends, with what it reads back from each.
// README.md, beside this, lists the files.

namespace riposte::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* order =
    R"({"id": "finished", "mode": "skirmish", "arena": "courtyard", "seed": 1, "snapshot_rate": 4,
  "labels": {"région": "東"}, "wait_seconds": 0, "bots": [{"unit": "raider", "team": 2, "count": 2}],
  "seats": [{"player": "u-1", "name": "Ada", "unit": "gunner", "team": 1, "level": 3, "cosmetic": {"hat": "red"}},
            {"player": "u-2", "name": "Bo", "unit": "mage", "team": 2}]})";

std::string printed(const Lines& arguments) {
  const Finished finished = riposte(arguments);
  if (finished.exit != 0) throw std::runtime_error(finished.err);
  return finished.out;
}

/// A bot's connection, of which it keeps every message.
class Tap {
 public:
  Tap(std::uint16_t port, const std::string& token)
      : connection_(net::dial(loop_, {"127.0.0.1", std::to_string(port), "/"}, wire::max_server_message_bytes, {})) {
    send(wire::encode(wire::Join{.token = token}));
  }

  void play_until(Tick tick) {
    ensure(eventually([&] {
             loop_.poll();
             while (const std::optional<net::Message> message = connection_->receive()) take(*message);
             return session_.is_over() || session_.world().tick >= tick;
           }),
           "the match is played");
  }

  std::string sent;
  std::string received;

 private:
  static void keep(const Bytes& message, std::string& stream) {
    Bytes framed;
    put_little_endian(framed, static_cast<std::uint32_t>(message.size()));
    stream.append(framed.begin(), framed.end()).append(message.begin(), message.end());
  }
  void send(const Bytes& message) {
    keep(message, sent);
    connection_->send(message);
  }
  void take(const Bytes& message) {
    keep(message, received);
    const client::Time now = net::Clock::now();
    if (session_.receive(message, now)) send(session_.input_message(bot_.think(session_), now));
  }

  net::Loop loop_;
  std::shared_ptr<net::Connection> connection_;
  client::Session session_;
  lab::Bot bot_{1};
};

void keep_release(const fs::path& folder) {
  if (!fs::create_directory(folder))
    throw std::runtime_error(folder.string() + " is there already, and must stay as it is");
  printed({"content", "import", source_path("packs/builtin"), "--out", folder / "pack.db"});
  Json facts{{"pack_hash", Json::parse(printed({"content", "check", folder / "pack.db", "--json"})).at("hash")}};

  Served served;
  served.start();
  Tap tap(served.server->port(), served.create(order).at("seats").at(0).at("token"));
  tap.play_until(Tick{420});
  served.call("POST /v1/matches/finished/marks", R"({"name": "halfway"})");
  tap.play_until(Tick{660});
  const std::string key = "Riposte-Save-Key: the fixture's key\r\n";
  const std::string save = served.call("POST /v1/matches/finished/save", R"({"end": true})", key).body;
  write_text(folder / "match.save", save);
  tap.play_until(Tick{100'000});
  facts["result"] = served.call("GET /v1/matches/finished/result").json();
  facts["resumed"] = served.call("POST /v1/saves?id=suspended", save, key).json();
  for (Json& seat : facts["resumed"]["seats"]) seat.erase("token");
  for (const char* passing : {"id", "labels", "tick", "address", "admin_url", "spectator_token", "tokens_expire"})
    facts["resumed"].erase(passing);
  served.stop();
  served.server.reset();

  fs::create_directory(folder / "data");
  for (const char* name : {"results.db", "replays"}) fs::copy(served.folder / name, folder / "data" / name);
  facts["info"] = Json::parse(printed({"replay", "info", folder / "data/replays/finished.rpl", "--json"}));
  write_text(folder / "events.jsonl", printed({"replay", "events", folder / "data/replays/finished.rpl"}));
  write_text(folder / "facts.json", facts.dump(1) + '\n');
  write_text(folder / "client.bin", tap.sent);
  write_text(folder / "client.txt", client_transcript_of(tap.sent));
  write_text(folder / "server.bin", tap.received);
  write_text(folder / "server.txt", transcript_of(tap.received));
}

}  // namespace
}  // namespace riposte::test

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: keep FOLDER");
    riposte::test::keep_release(std::filesystem::absolute(argv[1]));
    return 0;
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
  }
}
