#pragma once

#include <map>

#include "match/input_queue.hpp"
#include "match/output.hpp"
#include "match/viewer.hpp"
#include "replay/recorder.hpp"
#include "sim/step.hpp"

namespace riposte::match {

/// What sets one match apart from another. The host draws it, since that takes a clock and randomness.
struct Identity {
  std::string id;
  std::uint64_t seed = 0;
  replay::Labels labels;
};

struct Setting {
  sim::ArenaIndex arena{};
  sim::ModeIndex mode{};
};

/// A world, its recording, and the clients seated in it.
class Match {
 public:
  Match(std::shared_ptr<const replay::Content> content, Setting setting, Identity identity, std::uint32_t epoch);

  const std::string& id() const { return id_; }
  const sim::World& world() const { return world_; }
  bool is_seated(ClientId client) const { return seats_.contains(client); }
  /// Whether there is no one to tick for, and no departure left to apply.
  bool is_idle() const { return seats_.empty() && commands_.despawns.empty(); }

  /// Welcomes `client` to the seat of the first of `party`. They spawn on the next tick, with ids given here, and
  /// leave with the client.
  void seat(ClientId client, std::vector<sim::Spawn> party, Output& output);
  /// Does nothing if the client is not seated.
  void unseat(ClientId client);

  /// The client must be seated. Inputs of another epoch are passed over.
  Result<> receive(ClientId client, const wire::Inputs& inputs);

  /// Runs a tick. A client that has fallen too far behind is refused and unseated.
  void tick(Output& output);

  /// Sends what its clients have not seen yet, and closes the recording. Nothing may be called after.
  void end(Output& output);

  /// After a fault: gives up the recording of every tick that finished, with no ending. Nothing may be called after.
  void salvage(Output& output);

 private:
  struct Seat {
    std::vector<UnitId> party;  ///< The first is the client's own.
    InputQueue inputs;
    Viewer viewer;
  };

  void share_events(std::span<const Event> events, Output& output);
  void send_snapshots(Output& output);
  void pass_on_blocks(Output& output);
  bool is_snapshot_due() const;

  std::shared_ptr<const replay::Content> content_;
  std::string id_;
  std::uint32_t epoch_;
  sim::World world_;
  sim::Stepper stepper_;
  replay::Recorder recorder_;
  sim::Commands commands_;  ///< For the next tick.
  UnitId last_id_{};
  wire::Names names_;
  Baselines baselines_;
  std::map<ClientId, Seat> seats_;
};

}  // namespace riposte::match
