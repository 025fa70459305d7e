#pragma once

#include "host/runtime/match_registry.hpp"
#include "match/rooms/hosted_room.hpp"
#include "support/paths.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test {

/// What a server's matches need, with one worker and no server.
struct Backstage {
  explicit Backstage(host::SyncPaths sync = host::sync_paths) : recordings(folder.path(), metrics, std::move(sync)) {}
  Backstage(const Backstage&) = delete;
  Backstage& operator=(const Backstage&) = delete;
  ~Backstage() {
    registry.suspend_all();
    result_writer.finish();
    recordings.finish();
  }

  /// A match with no seats, whose units stand apart.
  static std::unique_ptr<match::Match> match_called(const std::string& id, std::size_t units = 2) {
    std::vector<sim::Spawn> spawns(units);
    for (std::size_t i = 0; i < units; ++i) spawns[i].position.x = Fixed::whole(2 * static_cast<std::int64_t>(i));
    return std::make_unique<match::Match>(replay::Checkpoint{.content = Fight().scenario().content, .hosting = {id}},
                                          std::move(spawns));
  }
  std::shared_ptr<host::Runner> add(const std::string& id, std::size_t units = 2, double load = 0) {
    const auto no_token = [](const match::TokenClaims&) { return ""; };
    return registry.add(id, std::make_unique<match::HostedRoom>(match_called(id, units), no_token), load);
  }

  TempFolder folder;
  host::Metrics metrics;
  std::unique_ptr<store::Results> results = *store::Results::open(folder / "results.db");
  host::RecordingStore recordings;
  host::ResultWriter result_writer{*results, recordings, metrics, std::nullopt};
  host::MatchRegistry registry{1, 1, 10, {recordings, result_writer, metrics}};
};

}  // namespace riposte::test
