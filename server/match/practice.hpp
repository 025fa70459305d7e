#pragma once

#include <functional>

#include "match/match.hpp"

namespace riposte::match {

/// The practice match. It admits guests, and gives each a unit on a team of its own and an opponent nearby.
/// Against waves, the guests are one team and have no other opponents.
///
/// After each hour of play, or its result, it starts afresh in a new epoch, with its guests still seated. So every
/// recording is a whole match from tick 0, and ticks and ids stay small however long a server runs.
class Practice {
 public:
  /// The pack must have a unit.
  Practice(std::shared_ptr<const replay::Content> content, Setting setting, std::function<Identity()> draw_identity);

  /// Takes any bytes from a client. A bad message gets an error, and unseats that client only.
  void receive(ClientId client, ByteView message, Output& output);

  /// The client's connection is gone.
  void drop(ClientId client);

  /// Whether ticks can stop until a guest comes.
  bool is_idle() const { return !match_ || match_->is_idle(); }

  /// Does nothing while it is idle.
  void tick(Output& output);

  /// Closes the recording, and says goodbye to every guest.
  void close(const std::string& reason, Output& output);

  /// After a fault: forgets every guest, and keeps what was recorded. The next guest starts a new match.
  void abandon(Output& output);

  /// Null until the first guest comes.
  const Match* match() const { return match_.get(); }

 private:
  struct Guest {
    std::uint16_t seat = 0;
    std::string name;
    sim::UnitTypeIndex type{};
  };

  Result<Done, wire::Refusal> handle(ClientId client, ByteView message, Output& output);
  Result<Guest, wire::Refusal> vet(const wire::Join& join) const;
  std::uint16_t free_seat() const;
  void seat(ClientId client, const Guest& guest, Output& output);
  void end_match(Output& output);

  std::shared_ptr<const replay::Content> content_;
  Setting setting_;
  std::function<Identity()> draw_identity_;
  sim::UnitTypeIndex guest_type_;
  sim::UnitTypeIndex opponent_type_;
  std::uint32_t epoch_ = 0;
  Ticks ticks_over_ = 0;  ///< Since its result.
  std::unique_ptr<Match> match_;
  std::map<ClientId, Guest> guests_;
};

}  // namespace riposte::match
