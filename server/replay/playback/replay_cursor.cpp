#include "replay/playback/replay_cursor.hpp"

#include "replay/limits.hpp"
#include "replicate/view.hpp"

namespace riposte::replay {

Result<std::unique_ptr<ReplayCursor>> ReplayCursor::open(const std::filesystem::path& file,
                                                         std::shared_ptr<const Content> own,
                                                         std::shared_ptr<const Content> shown) {
  Result<Reader> reader = Reader::open(file);
  if (!reader) return reader.error();
  std::unique_ptr<ReplayCursor> cursor(new ReplayCursor(file, *std::move(reader)));
  if (own) {
    Result<WhatIfPlayer> what_if = WhatIfPlayer::open(cursor->reader_->header(), *own, *shown);
    if (!what_if) return what_if.error();
    cursor->what_if_ = std::make_unique<WhatIfPlayer>(*std::move(what_if));
    cursor->what_if_->explain();
    cursor->own_ = std::move(own);
    cursor->shown_ = std::move(shown);
  }
  if (cursor->advance()) return cursor;
  return Error{cursor->fault_.empty() ? "has no ticks" : cursor->fault_};
}

wire::Description ReplayCursor::description_for_clients() const {
  const Header& header = reader_->header();
  const auto arena = shown_ ? sim::find_id(shown_->definitions.arenas, header.arena) : std::nullopt;
  return arena ? shown_->description_for(*arena) : description_for(description(), header.arena, header.level);
}

bool ReplayCursor::advance() {
  events_ = {};
  notes_ = {};
  const TickRecord* record = fault_.empty() ? reader_->next() : nullptr;
  if (record == nullptr) return false;
  if (const Result<> played = what_if_ ? what_if_->play(*reader_, *record) : Done{}; !played) {
    fault_ = "at tick " + std::to_string(number(record->tick)) + ", " + played.error().message;
    return false;
  }
  tick_ = record->tick;
  events_ = what_if_ ? what_if_->events() : record->events;
  notes_ = record->notes;
  if (what_if_) keep_bookmark();
  return true;
}

/// On other tables the recording's keyframes are of no use, so it keeps its own. When there are too many, every
/// other one goes.
void ReplayCursor::keep_bookmark() {
  if (!bookmarks_.empty() && tick_ - bookmarks_.rbegin()->first < bookmark_ticks_) return;
  bookmarks_.emplace(tick_, what_if_->bookmark());
  if (bookmarks_.size() <= max_bookmarks) return;
  bool goes = true;
  std::erase_if(bookmarks_, [&](const auto& /*entry*/) { return goes = !goes; });
  bookmark_ticks_ *= 2;
}

void ReplayCursor::seek(Tick tick) {
  auto bookmark = bookmarks_.upper_bound(tick);
  if (bookmark != bookmarks_.begin()) --bookmark;
  const Tick from = what_if_ ? bookmark->first : tick;
  Result<Reader> reader = tick < tick_ || from > tick_ ? Reader::open(file_) : Error{};
  if (reader) {
    reader_ = std::make_unique<Reader>(*std::move(reader));
    reader_->seek(from);
    const TickRecord* record = reader_->next();
    while (record != nullptr && record->tick < from) record = reader_->next();
    if (what_if_) what_if_->return_to(bookmark->second);
    tick_ = what_if_ ? from : reader_->last_tick().value_or(from);
    fault_.clear();
  }
  while (tick_ < tick && advance()) {
  }
  events_ = {};
  notes_ = {};
}

Result<Branch> ReplayCursor::branch(Tick tick) {
  if (!what_if_) return Error{"this release cannot simulate the recording"};
  const Tick playhead = tick_;
  seek(tick);
  WhatIfPlayer::Bookmark there = what_if_->bookmark();
  seek(playhead);
  // To a client, tick 0 means that it has no world yet.
  if (there.world.tick != tick || tick == Tick{})
    return Error{"the recording has no tick " + std::to_string(number(tick))};
  Result<Reader> reader = Reader::open(file_);
  if (!reader) return Error{"the recording " + reader.error().message};
  const Result<sim::World> empty = empty_world(reader->header(), own_->definitions);
  if (!empty) return Error{"the recording has changed since it was opened"};
  reader->seek(tick);
  Branch made;
  made.start.content = shown_;
  made.start.world = std::move(there.world);
  made.start.names = std::move(there.names);
  made.commands =
      std::make_unique<RecordedCommands>(*std::move(reader), own_, shown_, empty->arena, std::move(there.renumbering));
  return made;
}

wire::VisibleWorld ReplayCursor::view() const {
  if (what_if_) return recorded_view_of(what_if_->world(), shown_->definitions);
  // A unit may have left since the view was recorded.
  wire::VisibleWorld recorded = reader_->view();
  std::erase_if(recorded.units, [&](const wire::VisibleUnit& unit) { return !names().contains(unit.id); });
  return recorded;
}

std::optional<wire::Own> ReplayCursor::own_view(UnitId unit) const {
  const sim::Unit* found = what_if_ && unit != UnitId::none ? what_if_->world().find(unit) : nullptr;
  return found == nullptr ? std::nullopt
                          : std::optional(replicate::own_view_of(*found, what_if_->world(), shown_->definitions));
}

}  // namespace riposte::replay
