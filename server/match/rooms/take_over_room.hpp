#pragma once

#include <set>

#include "match/rooms/room.hpp"
#include "replay/playback/replay_cursor.hpp"

namespace riposte::match {

/// The id that every take-over has as a match.
inline constexpr std::string_view take_over_match = "take-over";

/// A match that goes on from a tick of a recording, with a client playing one of its units. It stands still until
/// that client says to play. Nothing of it is kept.
class TakeOverRoom : public Room {
 public:
  /// `join` says which unit, and against whom. Its client comes back with `token`.
  static Result<std::unique_ptr<TakeOverRoom>> open(replay::Branch branch, const wire::Join& join, std::string token);

  void start() { match()->wait_for_players(0); }

  void tick(Output& output) override;
  bool is_idle() const override { return match() == nullptr; }
  void end(Cause cause, Output& output) override;

 private:
  TakeOverRoom(replay::Branch branch, const wire::Join& join, std::string token);

  Result<std::uint16_t, wire::Refusal> find_seat(const JoinRequest& request, Output& output) override;
  void vacate(std::uint16_t /*seat*/, bool /*is_kicked*/) override { set_match(nullptr); }
  sim::Commands commands_of_others();
  void hand_others_to_ai(sim::Commands& commands);

  UnitId own_;
  bool is_against_ai_;
  std::unique_ptr<replay::RecordedCommands> recorded_;  ///< Null once they have run out.
  std::set<UnitId> ignored_;                            ///< Those whose recorded inputs no longer count.
  bool has_begun_ = false;
  Ticks absence_ = 0;
};

}  // namespace riposte::match
