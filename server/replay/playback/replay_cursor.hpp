#pragma once

#include <map>

#include "replay/checkpoint.hpp"
#include "replay/playback/recorded_commands.hpp"
#include "replay/playback/what_if_player.hpp"
#include "wire/messages.hpp"

namespace riposte::replay {

/// What a match needs to go on from a tick of a recording. Its start has no players, and no hosting.
struct Branch {
  Checkpoint start;
  std::unique_ptr<RecordedCommands> commands;
};

/// A playhead in a recording. It can seek to any tick, and play on from there.
class ReplayCursor {
 public:
  /// With `own`, the recording's content, it simulates every tick on `shown`, which may be the same. With neither, it
  /// has only the views that were recorded. Errors leave naming the file to the caller.
  static Result<std::unique_ptr<ReplayCursor>> open(const std::filesystem::path& file,
                                                    std::shared_ptr<const Content> own,
                                                    std::shared_ptr<const Content> shown);

  /// False at the end, or where the tables that are shown can go no further. A gap is passed over.
  bool advance();
  /// To the first tick that it has from `tick` on, or else to its last.
  void seek(Tick tick);
  /// From after `tick`. The playhead stays where it is.
  Result<Branch> branch(Tick tick);

  Tick tick() const { return tick_; }
  const Reader& reader() const { return *reader_; }
  /// Null if it only shows what was recorded.
  const Content* content() const { return shown_.get(); }
  const wire::Description& description() const { return shown_ ? shown_->description : reader_->header().description; }
  wire::Description description_for_clients() const;
  bool has_every_tick() const { return what_if_ != nullptr; }
  /// Only if it simulates.
  const pack::Pack& recorded_pack() const { return own_->pack; }
  /// Why it has stopped short, if it has.
  const std::string& fault() const { return fault_; }

  // Of that tick.
  wire::VisibleWorld view() const;
  const wire::Names& names() const { return what_if_ ? what_if_->names() : reader_->names(); }
  std::span<const Event> events() const { return events_; }
  /// None unless it simulates.
  std::span<const sim::Explanation> explanations() const {
    return what_if_ ? what_if_->explanations() : std::span<const sim::Explanation>{};
  }
  std::span<const Note> notes() const { return notes_; }
  /// Nothing unless it simulates, and the unit is there.
  std::optional<wire::Own> own_view(UnitId unit) const;

 private:
  ReplayCursor(std::filesystem::path file, Reader reader)
      : file_(std::move(file)), reader_(std::make_unique<Reader>(std::move(reader))) {}

  void keep_bookmark();

  std::filesystem::path file_;
  std::unique_ptr<Reader> reader_;
  std::shared_ptr<const Content> own_;
  std::shared_ptr<const Content> shown_;
  std::unique_ptr<WhatIfPlayer> what_if_;
  std::map<Tick, WhatIfPlayer::Bookmark> bookmarks_;
  std::int64_t bookmark_ticks_ = 128;  ///< From one to the next.
  Tick tick_{};
  std::span<const Event> events_;
  std::span<const Note> notes_;
  std::string fault_;
};

}  // namespace riposte::replay
