#pragma once

#include <deque>

#include "match/rooms/room.hpp"
#include "replay/live_reader.hpp"

namespace riposte::match {

/// Shows a match to its spectators a fixed time late, by simulating it again from its recording. So one who joins is
/// shown something at once, on whichever server the match has come to.
class DelayedRoom : public Room {
 public:
  /// Gives the recording's next block, if that has been written.
  using Source = std::function<std::optional<replay::LiveReader::Piece>()>;

  /// It reads all that there is so far. An error continues a sentence about the recording.
  static Result<std::unique_ptr<DelayedRoom>> open(Source source, replay::Header header,
                                                   std::shared_ptr<const replay::Content> content, int delay_seconds,
                                                   IssueToken issue_token);

  void tick(Output& output) override;
  bool is_idle() const override { return match() == nullptr; }
  void end(Cause cause, Output& output) override;
  void suspend(Output& output) override;
  void fail(Output& output) override;

 private:
  DelayedRoom(Source source, replay::Header header, std::shared_ptr<const replay::Content> content, int delay_seconds,
              IssueToken issue_token);

  Result<std::uint16_t, wire::Refusal> find_seat(const JoinRequest& request, Output& output) override;
  void vacate(std::uint16_t /*seat*/, bool /*is_kicked*/) override {}

  bool read_block();
  void drop_what_is_past();
  /// Ticks of those that wait which are late enough to be shown.
  std::int64_t due() const;
  void repeat_next(Output& output);
  Result<> start_from(replay::TickRecord record, Output& output);
  void close(const wire::Goodbye& goodbye, Output& output);

  Source source_;
  replay::Header header_;
  std::shared_ptr<const replay::Content> content_;
  Ticks delay_;
  std::deque<replay::TickRecord> waiting_;
  std::vector<replay::Note> loose_notes_;
  bool has_ending_ = false;
  bool is_in_step_ = true;  ///< If not, it has missed ticks or come out otherwise, and waits for a keyframe.
  bool has_shown_ = false;
  bool is_running_ = false;
  std::int64_t periods_ = 0;
  std::int64_t deserted_ = 0;  ///< Tick periods with no spectator.
};

}  // namespace riposte::match
