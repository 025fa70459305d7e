#pragma once

#include <span>
#include <utility>
#include <vector>

#include "replay/content.hpp"
#include "replay/format/records.hpp"
#include "wire/packed/records.hpp"

namespace riposte::replay {

/// Where a recording's level goes, if it is large. A server keeps it once for all its recordings.
enum class LevelPlace : std::uint8_t { within, beside };

/// `world` gives the seed and the rest of what is fixed for the whole match.
Block header_block(const Content& content, const sim::World& world, Labels labels, std::optional<Hosting> hosting,
                   LevelPlace place);

/// Turns a match into blocks. It does no I/O: its owner takes the blocks and has them written.
class Recorder {
 public:
  /// Starts a recording. `world` is the match's, before tick 0.
  Recorder(std::shared_ptr<const Content> content, const sim::World& world, Labels labels,
           std::optional<Hosting> hosting = {});
  /// Goes on with one, whose last tick had these units and players.
  Recorder(std::shared_ptr<const Content> content, wire::Names names, Players players,
           std::vector<std::string> act_ids = {});

  /// Takes each tick in turn: the world after it, and what went in and came out. If it records a view of this tick, it
  /// gives that, with the fields that are not recorded too. The view lasts until this thread next records one.
  const wire::VisibleWorld* add(const sim::World& world, const sim::Commands& commands, std::span<const Event> events);
  /// Asks for the memory that adding `tick` will need.
  void prefetch(Tick tick) const;

  // For the next tick.
  void note(Note note) { notes_.push_back(std::move(note)); }
  void ask_for_keyframe() { wants_keyframe_ = true; }
  /// A change takes a keyframe, since only those say.
  void set_in_lobby(bool is_in_lobby) {
    wants_keyframe_ = std::exchange(is_in_lobby_, is_in_lobby) != is_in_lobby || wants_keyframe_;
  }
  /// Only keyframes say this too. A change brings one within a second, so a flapping connection cannot cause many.
  void set_away(std::uint16_t seat, bool is_away);
  bool is_in_lobby() const { return is_in_lobby_; }
  /// Likewise only keyframes say this, and a change takes one.
  void set_pause(Ticks pause) { wants_keyframe_ = std::exchange(pause_, pause) != pause || wants_keyframe_; }
  /// Whether it has a note that only a tick can carry.
  bool waits_for_tick() const;
  /// Whether a request for acts with this id has been noted.
  bool has_act_id(const std::string& id) const;

  /// For a match that stands still after the tick `last`: gives its notes a block of their own, if they need no tick.
  void flush_notes(Tick last);

  /// Ends the block in progress, so that all ticks so far can be written.
  void flush();

  /// Ends the recording.
  void close(const sim::World& world);

  /// The blocks that are ready, in order. It uses the memory of `spare` for the next.
  std::vector<Block> take_blocks(std::vector<Block> spare = {});
  bool has_blocks() const { return !blocks_.empty(); }

  // As of the last tick.
  const wire::Names& names() const { return names_; }
  const Players& players() const { return players_; }
  const std::vector<std::uint16_t>& away() const { return away_; }
  const std::vector<std::string>& act_ids() const { return act_ids_; }

 private:
  void forget_ticks();

  std::shared_ptr<const Content> content_;
  wire::Names names_;
  Players players_;
  std::vector<std::string> act_ids_;
  bool has_header_ = true;  ///< If not, it cannot tell which table of fields the header has.
  std::vector<Note> notes_;
  bool wants_keyframe_ = true;
  bool is_in_lobby_ = false;
  Ticks pause_ = 0;
  std::vector<std::uint16_t> away_;  ///< Sorted.
  bool has_away_changed_ = false;
  wire::FlatWorld last_flat_;
  std::vector<TickRecord> ticks_;  ///< Those past `ticks_in_block_` are only spare memory.
  std::size_t ticks_in_block_ = 0;
  std::size_t events_in_block_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace riposte::replay
