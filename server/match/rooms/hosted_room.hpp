#pragma once

#include "match/rooms/room.hpp"

namespace riposte::match {

/// A match that a studio's backend has created. Only tokens admit to it, and its result is stored before anyone is
/// told.
class HostedRoom : public Room {
 public:
  /// It `may_move` if other servers can adopt it.
  HostedRoom(std::unique_ptr<Match> match, IssueToken issue_token, bool may_move = false);

  void tick(Output& output) override;
  bool is_idle() const override { return match() == nullptr; }
  bool is_open() const override { return match() != nullptr && !cause_; }
  void end(Cause cause, Output& output) override;
  void announce(Output& output) override;
  void suspend(Output& output) override;
  void fail(Output& output) override;

 private:
  Result<std::uint16_t, wire::Refusal> find_seat(const JoinRequest& request, Output& output) override;
  void vacate(std::uint16_t seat, bool is_kicked) override;
  std::optional<Cause> reason_to_end() const;
  void leave_unannounced(Output& output);

  bool may_move_;
  std::optional<Cause> cause_;
  int ticks_over_ = 0;
};

}  // namespace riposte::match
