#include "support/host/cluster.hpp"

#include <fmt/format.h>

#include "bucket/keys.hpp"
#include "lab/bot.hpp"

namespace riposte::test {
namespace {

using std::chrono::steady_clock;

std::vector<std::string> cluster_flags(std::vector<std::string> flags, const TempFolder& data) {
  flags.insert(flags.begin(), {"serve", "--port", "0", "--admin-port", "0", "--no-practice", "--admin-key", admin_key,
                               "--token-secret", token_secret, "--store", Seaweed::url(), "--data", data.path()});
  return flags;
}

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace

ClusterServer::ClusterServer(const Seaweed& store, std::vector<std::string> flags, std::shared_ptr<TempFolder> earlier)
    : data(earlier ? std::move(earlier) : std::make_shared<TempFolder>()),
      process(cluster_flags(std::move(flags), *data), store.environment()),
      admin_port(port_of(process.await_word("http://127.0.0.1"))),
      url(process.await_word("ws://127.0.0.1")) {}

std::set<std::string> ClusterServer::matches() const {
  std::set<std::string> ids;
  const Json list = call("GET /v1/matches").json();
  for (const Json& match : list.at("matches")) {
    if (match.at("state") != "resuming") ids.insert(match.at("id").get<std::string>());
  }
  return ids;
}

struct Players::Player {
  client::Client client;
  lab::Bot bot;
  Sight sight;
  std::uint32_t epoch = 0;
  client::Time advanced;

  void look() {
    const client::Session& session = client.session();
    const client::Time now = steady_clock::now();
    const Tick tick = session.world().tick;
    if (std::exchange(epoch, session.welcome().epoch) != session.welcome().epoch) sight.welcomed = now;
    sight.most_ticks_back = std::max(sight.most_ticks_back, sight.tick - tick);
    if (std::exchange(sight.tick, tick) == tick || session.is_waiting()) return;
    if (advanced != client::Time{}) sight.longest_pause = std::max(sight.longest_pause, now - advanced);
    advanced = now;
  }
};

Players::Players() : thread_([this] { play(); }) {}

Players::~Players() {
  is_stopping_ = true;
  thread_.join();
}

void Players::join(const std::string& url, const std::string& match, const std::string& token) {
  const std::scoped_lock lock(mutex_);
  const client::Options options{.patience = std::chrono::minutes(2),
                                .locate = [this](const std::string&) { return known_url_; }};
  players_.push_back({*client::Client::connect(url, {.token = token, .udp = true, .predict = false}, options),
                      lab::Bot(players_.size()),
                      {match}});
}

void Players::send_to(const std::string& url) {
  const std::scoped_lock lock(mutex_);
  known_url_ = url;
}

void Players::play() {
  for (; !is_stopping_; std::this_thread::sleep_for(std::chrono::milliseconds(16))) {
    const std::scoped_lock lock(mutex_);
    for (Player& player : players_) {
      client::Session& session = player.client.session();
      while (player.client.poll()) player.look();
      session.take_events();
      if (session.status() == client::Status::playing) player.client.send(player.bot.think(session));
      player.sight.status = session.status();
      player.sight.reason = session.reason();
      player.sight.reconnections = player.client.reconnections();
    }
  }
}

std::vector<Players::Sight> Players::sights() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Sight> all;
  all.reserve(players_.size());
  for (const Player& player : players_) all.push_back(player.sight);
  return all;
}

std::vector<Players::Sight> Players::take_sights() {
  std::vector<Sight> all = sights();
  const std::scoped_lock lock(mutex_);
  for (Player& player : players_) {
    player.sight.longest_pause = {};
    player.sight.most_ticks_back = 0;
  }
  return all;
}

bool Players::are_playing() const {
  const client::Time since = steady_clock::now();
  return eventually([&] {
    const std::scoped_lock lock(mutex_);
    return std::ranges::all_of(players_, [&](const Player& player) {
      return player.sight.status == client::Status::playing && player.advanced > since + std::chrono::milliseconds(200);
    });
  });
}

ClusterServer& Cluster::add_server(std::vector<std::string> flags, std::shared_ptr<TempFolder> data) {
  flags.insert(flags.end(), {"--webhook", webhook.url()});
  ClusterServer& added = servers.emplace_back(store, std::move(flags), std::move(data));
  players.send_to(added.url);
  return added;
}

Finished Cluster::remove_server(const ClusterServer& server, int signal) {
  const auto place = std::ranges::find_if(servers, [&](const ClusterServer& each) { return &each == &server; });
  for (const ClusterServer& other : servers) {
    if (&other != &server) players.send_to(other.url);
  }
  place->process.signal(signal);
  Finished finished = place->process.wait();
  servers.erase(place);
  return finished;
}

Json Cluster::create(const ClusterServer& server, const std::string& id, const std::string& more_keys) {
  const Answer made = server.call("POST /v1/matches", fmt::format(R"({{"id": "{}", "seats": [
    {{"player": "ada", "unit": "knight", "team": 1, "attributes": {{"hp": 1000000}}}},
    {{"player": "bo", "unit": "knight", "team": 2, "attributes": {{"hp": 1000000}}}}]{}{}}})",
                                                                  id, more_keys.empty() ? "" : ",", more_keys));
  require(made.status == 201, made.body);
  Json match = made.json();
  for (const Json& seat : match.at("seats")) players.join(server.url, id, seat.at("token"));
  matches.push_back(id);
  return match;
}

ClusterServer* Cluster::owner_of(const std::string& match, const ClusterServer* except) {
  for (ClusterServer& server : servers) {
    if (&server != except && server.matches().contains(match)) return &server;
  }
  return nullptr;
}

void Cluster::end_and_verify() {
  for (const std::string& match : matches) {
    if (const ClusterServer* owner = owner_of(match)) owner->call(fmt::format("POST /v1/matches/{}/end", match));
  }
  require(eventually([&] {
            return store.store().ask({bucket::Verb::list, "live/"}).listed.empty();
          }),
          "a match is still live");
  std::map<std::string, std::set<std::string>> posted;
  for (const std::string& post : webhook.requests()) {
    const std::string body = post.substr(post.find("\r\n\r\n") + 4);
    posted[Json::parse(body).at("match")].insert(body + '\n');
  }
  const Finished verified = run({"replay", "verify", Seaweed::url() + "/replays", "--json"});
  require(verified.exit == 0, verified.out + verified.err);
  const Json report = Json::parse(verified.out);
  require(report.at("summary").at("same") == matches.size(), verified.out);
  for (const std::string& match : matches) {
    const std::string stored = store.store().ask({bucket::Verb::get, bucket::result_key(match)}).body;
    require(posted[match] == std::set{stored}, "the webhook has not had just the stored result of " + match);
    const Json info = Json::parse(
        run({"replay", "info", fmt::format("{}/{}", Seaweed::url(), bucket::replay_key(match)), "--json"}).out);
    require(info.at("gaps").empty() && info.at("hash") == Json::parse(stored).at("hash"), info.dump());
  }
}

}  // namespace riposte::test
