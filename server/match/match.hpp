#pragma once

#include <map>

#include <boost/container/flat_map.hpp>

#include "match/rate_limit.hpp"
#include "match/snapshots/client_view.hpp"
#include "replay/recorder.hpp"
#include "replicate/input_queue.hpp"
#include "sim/step.hpp"

namespace riposte::match {

/// What a client is welcomed with.
struct Admission {
  ClientId client{};
  std::uint16_t seat = 0;  ///< 0 for a spectator.
  std::uint32_t epoch = 0;
  std::string token;
  wire::UdpOffer udp;
  std::uint64_t content = 0;  ///< The hash of what it has already.
  bool predicts = false;
  std::optional<std::uint16_t> team;  ///< For a spectator who is to see only what that team sees.
};

enum class Presence : std::uint8_t {
  absent,
  present,
  expected,  ///< It was there when the match was last served, and the match still waits for it.
};

struct SeatState {
  UnitId unit{};
  replay::Player player;
  std::uint16_t team = 0;
  replicate::InputQueue inputs;
  std::optional<ClientId> client;
  std::int64_t absence = 0;  ///< Tick periods since it had one.
  bool is_kicked = false;
  Ticks most_rewind = 0;             ///< What its client's round trip accounts for.
  std::optional<wire::Slack> slack;  ///< Since its last snapshot.
  sim::LoadoutIndex choice{};        ///< For the next tick that runs.
  Presence noted{};                  ///< As the recording has it.
  bool has_left = false;             ///< Its last client said that it was leaving.
  RateLimit messages;
};

/// These lie side by side in memory, since each tick reads them all and finds none in the cache.
using Seats = boost::container::flat_map<std::uint16_t, SeatState>;

/// A world, its recording, its seats and its clients. It counts time in calls to `tick`.
class Match {
 public:
  /// A new match, whose `initial` has an empty world. `spawns` are given ids in order.
  Match(replay::Checkpoint initial, std::vector<sim::Spawn> spawns);
  /// One that goes on, in a recording that already reaches `checkpoint`. `account` says how, for that recording.
  Match(replay::Checkpoint checkpoint, const std::string& account);

  const std::string& id() const { return hosting_.match; }
  const replay::Content& content() const { return *content_; }
  const replay::ContentMessages& content_messages() const { return content_->messages_for(world_.arena); }
  const replay::Hosting& hosting() const { return hosting_; }
  const replay::Labels& labels() const { return labels_; }
  const sim::World& world() const { return world_; }
  const wire::Names& names() const { return recorder_.names(); }
  const Seats& seats() const { return seats_; }
  std::size_t clients() const { return clients_.size(); }
  std::size_t spectators() const;
  /// None if it is not admitted, and 0 if it is a spectator.
  std::optional<std::uint16_t> seat_of(ClientId client) const;
  bool has_pending_commands() const { return commands_ != sim::Commands{} || recorder_.waits_for_tick(); }

  /// It stands still until every seat has a client, or for this many seconds. It does not wait for a seat that it
  /// has been playing on without.
  void wait_for_players(int seconds) { wait_ = std::int64_t{seconds} * tick_rate(); }
  bool waits_for_players() const { return wait_ > 0; }
  bool is_paused() const { return pause_ != 0; }
  /// Ticks' time for which it has been paused since its last tick.
  std::int64_t paused_for() const { return paused_for_; }
  /// The cause with which it had been ended when it was resumed, or nothing.
  const std::string& ended_as() const { return ended_as_; }
  /// Whether it stands still, for either reason.
  bool is_waiting() const { return waits_for_players() || is_paused(); }
  /// Whether it has yet to begin.
  bool is_in_lobby() const { return recorder_.is_in_lobby(); }

  // Commands and notes, which apply on the next tick.

  /// The first of `party` has the seat, which must be free. They are given ids in order.
  void add_seat(std::vector<sim::Spawn> party, Output& output);
  /// Frees a seat, and despawns its unit and the `companions` that came after it. It must have no client.
  void remove_seat(std::uint16_t seat, std::uint32_t companions);
  /// Its unit leaves, but stays in the result. It must have no client.
  void retire_seat(std::uint16_t seat);
  /// For units that have no seat here. They must be valid, and no other commands may be pending.
  void command(sim::Commands commands) { commands_ = std::move(commands); }
  /// They must be valid. `id` is that of the request for them, or empty.
  void order(std::span<const sim::OrderedAct> acts, const std::string& id);
  bool has_taken_acts(const std::string& id) const { return recorder_.has_act_id(id); }
  void note(replay::Note note) { recorder_.note(std::move(note)); }

  /// The seat must be there. A client that has it is replaced.
  void admit(const Admission& admission, Output& output);
  /// Does nothing if the client is not admitted.
  void drop(ClientId client);
  /// Its client has said that it is leaving.
  void note_leaving(std::uint16_t seat) { seats_.at(seat).has_left = true; }
  /// Asks for the memory that a tick will need. Other matches have had the cache since the last, and asking for it all
  /// at once is far quicker than missing it piece by piece.
  void prefetch() const;

  /// The client must be admitted. Inputs of another epoch are passed over.
  Result<> receive(ClientId client, const wire::Inputs& inputs, Transport transport);

  /// Likewise. Of a seat's choices between two ticks, the last counts.
  Result<> receive(ClientId client, const wire::Choose& choose);

  /// Likewise. It is passed on at once.
  Result<> receive(ClientId client, wire::CustomMessage message, Output& output);
  /// From the backend. It gives how many clients were sent it, or nothing if the backend has sent too many.
  std::optional<std::size_t> send_message(const wire::CustomMessage& message, Output& output);

  /// Once each tick period. A client that has fallen too far behind is refused and dropped. Outside practice, clients
  /// see nothing of the tick that gives a result until `show_all`.
  void tick(Output& output);

  // For a match that only repeats another's recorded ticks, to its spectators. It records nothing.

  /// Takes the place of `tick`. The commands must be valid. If it `is_last_for_now`, clients are told that it waits.
  void repeat(const replay::TickRecord& record, bool is_last_for_now, Output& output);
  /// It counts as paused until then.
  void wait_for_first_repeat() { pause_ = -1; }

  /// It first runs a tick, if commands or notes are pending.
  replay::Checkpoint checkpoint(Output& output);

  /// Gives out the blocks that are ready. `tick` does so too.
  void pass_on_blocks(Output& output);

  /// Sends each client what it has not seen yet.
  void show_all(Output& output);
  /// Sends each client `last`, and drops it.
  void dismiss_all(const wire::ServerMessage& last, Output& output);

  // After any of these, there are no more ticks.

  /// Gives out every block but the ending, which it returns.
  replay::Block close(Output& output);
  /// Runs one more tick, for a keyframe, and leaves the recording open.
  void suspend(const std::string& cause, Output& output);
  /// After a fault: gives out every tick that finished, and leaves the recording open.
  void salvage(Output& output);

 private:
  struct AdmittedClient {
    std::uint16_t seat = 0;
    bool predicts = false;
    ClientView client_view;
    std::optional<std::uint16_t> team;  ///< As in Admission.
  };

  int tick_rate() const { return content_->definitions.tick_rate; }
  void enlist(sim::Spawn spawn);
  void announce(const SeatState& seat, Output& output) const;
  void seat_spawn(const sim::Spawn& spawn);
  bool count_absences();
  void note_presence(SeatState& seat);
  void stand_still();
  void step(Output& output);
  void simulate(Output& output);
  void show_if_due(Output& output);
  std::size_t relay(const wire::CustomMessage& message, Output& output);
  std::optional<std::uint16_t> team_of(const AdmittedClient& client) const;
  Result<> take_frames(SeatState& seat, std::span<const wire::TickFrame> frames);
  void take_inputs();
  void note_team(const Event& event, Output& output);
  void update_visibility(std::span<const Event> events, Output& output);
  const TeamSight* sight_of(const AdmittedClient& client) const;
  void share_events(std::span<const Event> events, Output& output);
  void show(bool reliable, Output& output);
  /// It lasts until this thread next calls this.
  OwnPart own_part(const AdmittedClient& client);

  std::shared_ptr<const replay::Content> content_;
  replay::Labels labels_;
  replay::Hosting hosting_;
  sim::World world_;
  replay::Recorder recorder_;
  sim::Commands commands_;  ///< For the next tick.
  UnitId last_id_{};
  std::int64_t wait_ = 0;
  Ticks pause_ = 0;           ///< -1: until an act ends it.
  std::int64_t periods_ = 0;  ///< Calls to `tick`.
  std::int64_t paused_for_ = 0;
  std::string ended_as_;
  RateLimit backend_messages_;
  const wire::VisibleWorld* recorded_view_ = nullptr;  ///< It holds only until the call that ran its tick returns.
  ViewRing views_;
  Visibility visibility_{content_->definitions};
  bool has_new_audience_ = false;  ///< Since `visibility_` was updated.
  Seats seats_;
  boost::container::flat_map<ClientId, AdmittedClient> clients_;
};

/// Whether a player's hit could ever be rewound. If not, a match is spared the cost of its units' pose histories.
bool needs_pose_history(const sim::Definitions& definitions);

}  // namespace riposte::match
