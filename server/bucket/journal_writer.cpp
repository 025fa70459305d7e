#include "bucket/journal_writer.hpp"

#include <algorithm>

#include "bucket/keys.hpp"

namespace riposte::bucket {

JournalWriter::JournalWriter(Node& node, std::string match, Registration registration)
    : node_(node),
      match_(std::move(match)),
      registration_(std::move(registration)),
      step_(Step::check_id),
      follows_file_(true),
      next_entry_(node.now + node.interval) {}

JournalWriter::JournalWriter(Node& node, std::string match, const Journal& journal)
    : node_(node),
      match_(std::move(match)),
      step_(journal.last.result.empty() ? Step::write : Step::store_result),
      entries_(journal.entries),
      stored_(journal.recording.size()),
      result_(journal.last.result),
      next_entry_(node.now + node.interval) {}

void JournalWriter::follow_file(std::uint64_t size) {
  follows_file_ = true;
  cut_to_ = size;
}

void JournalWriter::flush(OnStored on_stored) {
  const std::uint64_t size = node_.host.recording_size(match_);
  if (step_ > Step::write || (entries_ > 0 && size <= stored_bytes())) return on_stored(true);
  flushes_.emplace_back(size, std::move(on_stored));
}

void JournalWriter::finish(std::string result, OnStored on_stored) {
  // A release that is on its way may have been stored already.
  if (has_result() || (pending_ && pending_->kind == EntryKind::release)) return on_stored(false);
  result_ = std::move(result);
  on_result_ = std::move(on_stored);
}

void JournalWriter::release() { is_releasing_ = true; }

void JournalWriter::advance() {
  if (is_busy_ || node_.now < next_try_) return;
  switch (step_) {
    case Step::check_id: return check_id();
    case Step::mark_live: return take_step({Verb::put, live_key(match_)});
    case Step::store_level: return store_level();
    case Step::write: return write_entry();
    case Step::store_result: return take_step({Verb::create, result_key(match_), result_ + '\n'});
    case Step::store_replay: return store_replay();
    case Step::unmark:
      if (node_.host.closing_of(match_) == Closing::done) return take_step({Verb::remove, live_key(match_)});
      next_try_ = node_.now + retry_pause;
      break;
    case Step::done: break;
  }
}

bool JournalWriter::note_answer(const Answer& answer) {
  is_busy_ = false;
  if (answer.status != Status::failed) waiting_since_.reset();
  if (answer.status == Status::failed) next_try_ = node_.now + retry_pause;
  return answer.status != Status::failed;
}

void JournalWriter::take_step(Request request) {
  is_busy_ = true;
  waiting_since_ = waiting_since_.value_or(node_.now);
  node_.store.send(std::move(request), [self = shared_from_this()](const Answer& answer) {
    if (!self->note_answer(answer)) return;
    if (self->step_ == Step::store_level) self->node_.stored_levels.insert(self->level_);
    if (self->step_ == Step::store_result && self->on_result_) std::exchange(self->on_result_, {})(true);
    self->step_ = static_cast<Step>(static_cast<int>(self->step_) + 1);
  });
}

/// A result outlasts its journal, and a match that has one must not begin again.
void JournalWriter::check_id() {
  is_busy_ = true;
  waiting_since_ = waiting_since_.value_or(node_.now);
  node_.store.send({Verb::get, result_key(match_)}, [self = shared_from_this()](const Answer& answer) {
    if (!self->note_answer(answer)) return;
    if (answer.status == Status::ok) return self->leave({}, false);
    self->step_ = Step::mark_live;
    self->advance();
  });
}

void JournalWriter::store_level() {
  // By then the file has its header and its first tick.
  if (!is_due() || node_.host.recording_size(match_) == 0) return;
  Result<Level> level = node_.host.level_of(match_);
  if (!level) {
    next_try_ = node_.now + retry_pause;
    return;
  }
  level_ = level->name;
  if (!level_.empty() && !node_.stored_levels.contains(level_))
    return take_step({Verb::create, level_key(level_), std::move(level->bytes)});
  step_ = Step::write;
  write_entry();
}

bool JournalWriter::is_due() const {
  return node_.now >= next_entry_ || !flushes_.empty() || has_result() || is_releasing_;
}

Result<Entry> JournalWriter::next_entry() {
  Entry entry{.owner = node_.self, .interval = node_.interval, .from = stored_bytes()};
  const std::uint64_t size = follows_file_ ? std::max(entry.from, node_.host.recording_size(match_)) : entry.from;
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(size - entry.from, most_entry_bytes));
  Result<std::string> bytes = count == 0 ? std::string() : node_.host.read_recording(match_, entry.from, count);
  if (!bytes) return bytes.error();
  entry.bytes = *std::move(bytes);
  if (entries_ == 0) {
    entry.registration = registration_;
    entry.level = level_;
  }
  const bool is_last = entry.from + count == size;
  if (is_last) entry.result = result_;
  if (is_last && is_releasing_ && !has_result()) {
    entry.kind = EntryKind::release;
    entry.taker = taker_;
  }
  next_entry_ = is_last ? node_.now + node_.interval : node_.now;
  stored_ = entry.from;
  cut_to_ = std::numeric_limits<std::uint64_t>::max();
  return entry;
}

void JournalWriter::write_entry() {
  if (!pending_ && !is_due()) return;
  waiting_since_ = waiting_since_.value_or(node_.now);
  Result<Entry> entry = pending_ ? *pending_ : next_entry();
  if (!entry) {
    node_.host.warn("the recording of match " + match_ + ' ' + entry.error().message);
    next_try_ = node_.now + takeover_time;
    return;
  }
  is_busy_ = true;
  const std::string object = encode(*entry);
  pending_ = *std::move(entry);
  node_.store.create_or_get(entry_key(match_, entries_), object, [self = shared_from_this()](const Answer& answer) {
    if (!self->note_answer(answer)) return;
    answer.status == Status::ok ? self->on_written() : self->on_refused(answer.body);
  });
}

void JournalWriter::on_written() {
  const Entry entry = std::exchange(pending_, {}).value_or(Entry{});
  ++entries_;
  stored_ = entry.from + entry.bytes.size();
  if (!entry.result.empty()) step_ = Step::store_result;
  for (auto& [size, on_stored] : std::exchange(flushes_, {})) {
    if (size <= stored_bytes() || step_ != Step::write) {
      on_stored(true);
    } else {
      flushes_.emplace_back(size, std::move(on_stored));
    }
  }
  if (entry.kind == EntryKind::release) leave(entry.taker, true);
}

void JournalWriter::on_refused(const std::string& object) {
  pending_.reset();
  const Result<Entry> other = decode_entry(object);
  if (!other || other->kind != EntryKind::ask || other->owner.name != node_.self.name)
    return leave(other && other->kind == EntryKind::claim ? other->owner : ServerAddress{}, false);
  ++entries_;
  next_entry_ = node_.now;
  const bool is_first = taker_.name.empty();
  taker_ = other->taker;
  if (is_first && !has_result()) node_.host.hand_over(match_, taker_);
}

void JournalWriter::store_replay() {
  if (!follows_file_ || node_.host.closing_of(match_) == Closing::recording) {
    next_try_ = node_.now + retry_pause / 10;
    return;
  }
  const std::uint64_t size = node_.host.recording_size(match_);
  Result<std::string> bytes = size == 0 ? Error{} : node_.host.read_recording(match_, 0, size);
  if (bytes) return take_step({Verb::create, replay_key(match_), *std::move(bytes)});
  // The journal still has it, and is read in its place.
  node_.host.warn("the recording of match " + match_ + " is no longer here, so it is not stored as one object");
  step_ = Step::unmark;
}

void JournalWriter::leave(const ServerAddress& successor, bool was_released) {
  step_ = Step::done;
  node_.give_up(match_, successor, was_released);
  for (const auto& entry : std::exchange(flushes_, {})) entry.second(false);
  if (on_result_) std::exchange(on_result_, {})(false);
}

}  // namespace riposte::bucket
