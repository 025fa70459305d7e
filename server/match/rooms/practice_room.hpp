#pragma once

#include "match/rooms/room.hpp"

namespace riposte::match {

/// The practice match. It admits guests, and gives each a unit on a team of its own and an opponent nearby.
/// Against waves, the guests are one team and have no other opponents.
///
/// After each hour of play, or its result, it starts afresh in a new epoch, with its guests still seated. So every
/// recording is a whole match from tick 0, and ticks and ids stay small however long a server runs.
class PracticeRoom : public Room {
 public:
  /// `make_match` gives each new match its pack, id, seed and setting. That pack must have a unit.
  PracticeRoom(std::function<replay::Checkpoint()> make_match, IssueToken issue_token,
               std::unique_ptr<Match> resumed = {});

  void tick(Output& output) override;
  bool is_idle() const override;
  /// Its guests are told goodbye, and the next one starts a new match.
  void end(Cause cause, Output& output) override;
  void restart(Output& output) override;
  /// With no guests there is nothing to resume, so it ends.
  void suspend(Output& output) override;

 private:
  Result<std::uint16_t, wire::Refusal> find_seat(const JoinRequest& request, Output& output) override;
  void vacate(std::uint16_t seat, bool is_kicked) override;
  Result<std::uint16_t, wire::Refusal> seat_guest(const wire::Join& join, Output& output);
  std::vector<sim::Spawn> party_for(std::uint16_t seat, std::string name, sim::UnitTypeIndex type) const;
  bool has_opponents() const;
  void close(Output& output);

  std::function<replay::Checkpoint()> make_match_;
  Ticks ticks_over_ = 0;  ///< Since its result.
  std::size_t recorded_bytes_ = 0;
};

}  // namespace riposte::match
