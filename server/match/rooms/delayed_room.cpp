#include "match/rooms/delayed_room.hpp"

#include "match/limits.hpp"
#include "replay/limits.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::match {

DelayedRoom::DelayedRoom(Source source, replay::Header header, std::shared_ptr<const replay::Content> content,
                         int delay_seconds, IssueToken issue_token)
    : Room(std::move(issue_token)),
      source_(std::move(source)),
      header_(std::move(header)),
      content_(std::move(content)),
      delay_(delay_seconds * header_.tick_rate) {}

Result<std::unique_ptr<DelayedRoom>> DelayedRoom::open(Source source, replay::Header header,
                                                       std::shared_ptr<const replay::Content> content,
                                                       int delay_seconds, IssueToken issue_token) {
  std::unique_ptr<DelayedRoom> room(
      new DelayedRoom(std::move(source), std::move(header), std::move(content), delay_seconds, std::move(issue_token)));
  while (room->read_block()) {
    if (!room->waiting_.empty() && room->waiting_.back().keyframe) room->drop_what_is_past();
  }
  if (room->waiting_.empty()) return Error{"has no ticks yet"};
  room->drop_what_is_past();
  Output unused;
  const Result<> started = room->start_from(std::move(room->waiting_.front()), unused);
  if (!started) return started.error();
  room->waiting_.pop_front();
  return room;
}

bool DelayedRoom::read_block() {
  std::optional<replay::LiveReader::Piece> piece = has_ending_ ? std::nullopt : source_();
  if (!piece) return false;
  has_ending_ = piece->is_ending;
  for (replay::Note& note : piece->notes) {
    if (note.target == wire::MessageTarget::all && std::ssize(loose_notes_) < max_backend_messages)
      loose_notes_.push_back(std::move(note));
  }
  for (replay::TickRecord& record : piece->ticks) {
    record.events = {};
    record.notes.insert(record.notes.begin(), loose_notes_.begin(), loose_notes_.end());
    loose_notes_.clear();
    waiting_.push_back(std::move(record));
  }
  return true;
}

/// Up to the last keyframe that is late enough.
void DelayedRoom::drop_what_is_past() {
  auto start = waiting_.begin();
  for (auto record = start; record != waiting_.end() && waiting_.back().tick - record->tick >= delay_; ++record) {
    if (record->keyframe) start = record;
  }
  waiting_.erase(waiting_.begin(), start);
}

std::int64_t DelayedRoom::due() const {
  if (waiting_.empty() || has_ending_) return std::ssize(waiting_);
  return std::max<std::int64_t>(0, waiting_.back().tick - waiting_.front().tick - delay_ + 1);
}

Result<> DelayedRoom::start_from(replay::TickRecord record, Output& output) {
  if (!record.keyframe) return Error{"does not begin with a keyframe"};
  auto world = sim::restore(record.keyframe->world, content_->definitions);
  if (!world) return world.error();
  const auto staying = match() == nullptr ? decltype(take_joined()){} : take_joined();
  set_match(std::make_unique<Match>(
      replay::checkpoint_at(header_, content_, *std::move(record.keyframe), *std::move(world)), ""));
  match()->wait_for_first_repeat();
  for (const auto& entry : staying) admit(entry.first, 0, output);
  is_in_step_ = true;
  has_shown_ = false;
  return Done{};
}

Result<std::uint16_t, wire::Refusal> DelayedRoom::find_seat(const JoinRequest& /*request*/, Output& /*output*/) {
  if (is_idle()) return wire::Refusal{wire::ErrorCode::unavailable, "the delayed view has just closed; try again"};
  return std::uint16_t{0};
}

void DelayedRoom::tick(Output& output) {
  if (is_idle()) return;
  const int tick_rate = header_.tick_rate;
  const int block_ticks = tick_rate / replay::blocks_per_second;
  for (bool has_more = periods_++ % std::max(1, block_ticks / 2) == 0; has_more;) has_more = read_block();
  // Ticks come a block at a time, so it starts only with a few blocks in hand.
  const int in_hand = 3 * block_ticks;
  is_running_ = due() > (is_running_ || has_ending_ ? 0 : in_hand);
  while (!has_ending_ && due() > in_hand + tick_rate) repeat_next(output);
  if (is_running_) repeat_next(output);
  if (!is_running_ && has_shown_ && !match()->world().is_over) match()->show_all(output);

  deserted_ = match()->clients() == 0 ? deserted_ + 1 : 0;
  if (has_ending_ && waiting_.empty()) {
    // A recording has its ending only once the result is stored.
    if (has_shown_) match()->show_all(output);
    close({"the match is over"}, output);
  } else if (deserted_ > std::int64_t{return_seconds} * tick_rate) {
    close({}, output);
  }
}

void DelayedRoom::repeat_next(Output& output) {
  replay::TickRecord record = std::move(waiting_.front());
  waiting_.pop_front();
  const sim::World& world = match()->world();
  is_in_step_ = is_in_step_ && record.tick == world.tick + 1 &&
                sim::validate_commands(record.commands, world, content_->definitions);
  if (is_in_step_) {
    match()->repeat(record, due() == 0, output);
    has_shown_ = true;
    is_in_step_ = sim::hash(world) == record.hash;
  }
  if (!is_in_step_ && record.keyframe) static_cast<void>(start_from(std::move(record), output));
}

void DelayedRoom::close(const wire::Goodbye& goodbye, Output& output) {
  if (is_idle()) return;
  match()->dismiss_all(goodbye, output);
  set_match(nullptr);
}

void DelayedRoom::end(Cause /*cause*/, Output& output) { close({"the match is over"}, output); }
void DelayedRoom::suspend(Output& output) { close({"the server is shutting down", true}, output); }
void DelayedRoom::fail(Output& output) { close({"the delayed view failed", true}, output); }

}  // namespace riposte::match
