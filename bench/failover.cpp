#include <csignal>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "support/host/cluster.hpp"

namespace riposte::bench {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;
using test::Cluster;
using test::ClusterServer;

constexpr int drill_matches = 30;
constexpr int drill_kills = 20;

double as_seconds(steady_clock::duration time) { return std::chrono::duration<double>(time).count(); }

void must(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

class Drill {
 public:
  Drill() {
    for (int server = 0; server < 3; ++server) cluster_.add_server();
    auto server = cluster_.servers.begin();
    for (int match = 0; match < drill_matches; ++match) {
      cluster_.create(
          *server, fmt::format("m{}", match),
          R"("arena": "courtyard", "bots": [{"unit": "knight", "team": 1, "count": 4, "respawn": 3}, {"unit": "knight", "team": 2, "count": 4, "respawn": 3}])");
      if (++server == cluster_.servers.end()) server = cluster_.servers.begin();
    }
    settle();
  }

  Table run() && {
    measure_traffic();
    kill();
    stop();
    cut_store();
    replace_all();
    cluster_.end_and_verify();
    add("matches with one result, and a whole recording that verifies", fmt::format("{}", drill_matches));
    return std::move(table_);
  }

 private:
  struct Worst {
    double pause = 0;
    double back = 0;
  };

  void add(std::string what, std::string figure) { table_.push_back({std::move(what), std::move(figure)}); }

  /// What the players have seen since the last call.
  Worst settle() {
    must(cluster_.players.are_playing(), "some player is not playing");
    Worst worst;
    for (const test::Players::Sight& sight : cluster_.players.take_sights()) {
      worst.pause = std::max(worst.pause, as_seconds(sight.longest_pause));
      worst.back = std::max(worst.back, static_cast<double>(sight.most_ticks_back) / sim::default_tick_rate);
    }
    return worst;
  }

  double total(const std::string& metric) const {
    double sum = 0;
    for (const ClusterServer& server : cluster_.servers) sum += server.metric(metric);
    return sum;
  }

  ClusterServer& busiest() {
    return *std::ranges::max_element(cluster_.servers, {},
                                     [](const ClusterServer& server) { return server.matches().size(); });
  }

  /// When each was first seen on another server.
  std::map<std::string, steady_clock::time_point> await_adoptions(const std::set<std::string>& matches,
                                                                  const ClusterServer* from) {
    std::map<std::string, steady_clock::time_point> adopted;
    must(test::eventually([&] {
           for (const ClusterServer& server : cluster_.servers) {
             for (const std::string& match : &server == from ? std::set<std::string>() : server.matches()) {
               if (matches.contains(match)) adopted.emplace(match, steady_clock::now());
             }
           }
           std::this_thread::sleep_for(40ms);
           return adopted.size() == matches.size();
         }),
         "a match was not adopted");
    return adopted;
  }

  void measure_traffic() {
    const std::array<std::pair<const char*, std::string>, 5> metrics{
        {{"conditional PUTs", R"(store_requests_total{verb="create"})"},
         {"other PUTs", R"(store_requests_total{verb="put"})"},
         {"LISTs", R"(store_requests_total{verb="list"})"},
         {"GETs", R"(store_requests_total{verb="get"})"},
         {"bytes sent", "store_sent_bytes_total"}}};
    std::map<std::string, double> before;
    for (const auto& entry : metrics) before[entry.second] = total(entry.second);
    std::this_thread::sleep_for(30s);
    for (const auto& [name, metric] : metrics)
      add(fmt::format("{} for each match-minute", name),
          fmt::format("{:.1f}", 2 * (total(metric) - before[metric]) / drill_matches));
  }

  void kill() {
    double to_adoption = 0;
    double to_players = 0;
    double back = 0;
    std::size_t moved = 0;
    for (int round = 0; round < drill_kills; ++round) {
      const std::set<std::string> matches = busiest().matches();
      const steady_clock::time_point killed = steady_clock::now();
      cluster_.remove_server(busiest(), SIGKILL);
      cluster_.add_server();
      const auto adopted = await_adoptions(matches, nullptr);
      back = std::max(back, settle().back);
      for (const test::Players::Sight& sight : cluster_.players.sights()) {
        if (!adopted.contains(sight.match)) continue;
        to_adoption = std::max(to_adoption, as_seconds(adopted.at(sight.match) - killed));
        to_players = std::max(to_players, as_seconds(sight.welcomed - adopted.at(sight.match)));
      }
      moved += matches.size();
    }
    add(fmt::format("kill -9, {} times: matches adopted", drill_kills), fmt::format("{}", moved));
    add("  most seconds from the kill to an adoption", fmt::format("{:.2f}", to_adoption));
    add("  most seconds from that until a player is in", fmt::format("{:.2f}", to_players));
    add("  most seconds of play undone", fmt::format("{:.2f}", back));
  }

  void stop() {
    const ClusterServer& stopped = busiest();
    const std::set<std::string> matches = stopped.matches();
    for (const ClusterServer& other : cluster_.servers) {
      if (&other != &stopped) cluster_.players.send_to(other.url);
    }
    stopped.process.signal(SIGSTOP);
    await_adoptions(matches, &stopped);
    stopped.process.signal(SIGCONT);
    const steady_clock::time_point woken = steady_clock::now();
    must(test::eventually([&] { return stopped.matches().empty(); }), "the server that was stopped keeps a match");
    add(fmt::format("SIGSTOP: seconds after SIGCONT until its {} matches are given up", matches.size()),
        fmt::format("{:.2f}", as_seconds(steady_clock::now() - woken)));
    settle();
    add("  results told", fmt::format("{}", cluster_.webhook.requests().size() +
                                                stopped.call("GET /v1/results").json().at("results").size()));
  }

  void cut_store() {
    const double adopted = total("matches_adopted_total");
    cluster_.store.set_frozen(true);
    std::this_thread::sleep_for(60s);
    cluster_.store.set_frozen(false);
    // Past the time for which servers make allowance for an outage.
    std::this_thread::sleep_for(20s);
    must(total("store_failing") == 0, "the store is still failing");
    add("no store for a minute: matches that changed hands",
        fmt::format("{}", total("matches_adopted_total") - adopted));
    add("  longest wait for a snapshot, in seconds", fmt::format("{:.2f}", settle().pause));
  }

  void replace_all() {
    for (int server = 0; server < 3; ++server) {
      cluster_.add_server();
      must(cluster_.remove_server(cluster_.servers.front(), SIGTERM).exit == 0, "a server stopped with a loss");
    }
    const Worst worst = settle();
    add("rolling replacement of all three: longest pause, in seconds", fmt::format("{:.2f}", worst.pause));
    add("  most seconds of play undone", fmt::format("{:.2f}", worst.back));
  }

  Cluster cluster_;
  Table table_{{"", "measured"}};
};

}  // namespace

Table failover() { return Drill().run(); }

}  // namespace riposte::bench
