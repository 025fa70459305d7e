#pragma once

#include "match/rooms/take_over_room.hpp"
#include "match/snapshots/client_view.hpp"
#include "replay/playback/loaded_replay.hpp"

namespace riposte::match {

/// Plays a recording to spectators, as if it were a match. They share one playhead, which any of them can move. A
/// client may instead take over a unit, in a room of its own. Like a match, it has no I/O and no clock.
class ReplayRoom {
 public:
  explicit ReplayRoom(replay::LoadedReplay loaded);

  int tick_rate() const { return loaded_.recorded->reader().header().tick_rate; }

  /// Takes any bytes. A client's first message must be its Join.
  void receive(ClientId client, ByteView message, Output& output);
  void drop(ClientId client);
  /// Once each tick period.
  void tick(Output& output);

 private:
  struct ReplayViewer {
    replay::ReplayCursor* cursor = nullptr;
    ClientView client_view;
    UnitId inspected{};
    UnitId told_of{};  ///< The unit that was inspected in its last snapshot.
  };

  /// What all who watch one cursor share.
  struct Feed {
    replay::ContentMessages content;
    ViewRing views;
  };

  Feed& feed_of(const replay::ReplayCursor& cursor);
  void join(ClientId client, const wire::Join& join, Output& output);
  void take_over(ClientId client, const wire::Join& join, replay::ReplayCursor& cursor, Output& output);
  TakeOverRoom* take_over_of(ClientId client) const;
  void welcome(ClientId client, ReplayViewer& watcher, std::uint32_t epoch, Output& output);
  void send_playback(ClientId client, const ReplayViewer& watcher, Output& output) const;
  void control(const wire::PlaybackControl& control, Output& output);
  void move_playhead(Output& output);
  void jump(Tick tick, Output& output);
  void advance(Output& output);
  void show(Output& output);
  void show(const replay::ReplayCursor& cursor, Output& output);
  void disconnect(ClientId client, const wire::ServerMessage& last, Output& output);
  Tick now() const { return loaded_.recorded->tick(); }

  replay::LoadedReplay loaded_;
  std::map<const replay::ReplayCursor*, Feed> feeds_;
  std::map<ClientId, ReplayViewer> watchers_;
  std::map<std::string, std::unique_ptr<TakeOverRoom>> take_overs_;  ///< By token.
  std::uint64_t take_overs_begun_ = 0;
  wire::Playback playback_{.playing = true};  ///< Each watcher has an `inspected` of its own.
  std::uint32_t progress_ = 0;                ///< Toward the next tick, as a percentage.
  std::optional<Tick> wanted_;                ///< Scrubbing asks for many ticks, of which only the last matters.
};

}  // namespace riposte::match
