#include "bucket/adoption.hpp"

#include "bucket/keys.hpp"

namespace riposte::bucket {
namespace {

/// Between looks for the owner's release. The match stands still for about half of this.
constexpr Milliseconds release_look_interval{40};
/// Beyond its interval, for an owner that has been asked to answer, and for a taker to claim what was released to it.
constexpr Milliseconds answer_time{2000};
/// For all that follows the reading of the journal, beyond the owner's interval.
constexpr Milliseconds adoption_patience{20'000};
constexpr int entry_tries = 3;

}  // namespace

Adoption::Adoption(Node& node, const Peers& peers, std::string match, Motive motive, std::string owner, OnEnd on_end)
    : node_(node),
      peers_(peers),
      match_(std::move(match)),
      motive_(motive),
      owner_(std::move(owner)),
      on_end_(std::move(on_end)) {}

void Adoption::start() {
  if (motive_ == Motive::own_file) expect();
  fetch_journal_end(node_.store, match_, [self = shared_from_this()](const Result<JournalEnd>& end) {
    end ? self->on_end_read(*end) : self->fail(end.error());
  });
}

void Adoption::advance() {
  if (is_hurried_ && next_ == &Adoption::check_stalled) return end(Kind::owned);
  if (next_ != nullptr && node_.now >= wake_at_) (this->*std::exchange(next_, nullptr))();
}

void Adoption::after(Clock::duration pause, Step step) {
  wake_at_ = node_.now + pause;
  next_ = step;
}

void Adoption::end(Kind kind, std::string cause) {
  const Entry& last = claimed_.journal.entries > 0 ? claimed_.journal.last : end_.last;
  const AdoptionOutcome outcome{kind, std::move(cause), last.taker.name.empty() ? last.owner : last.taker};
  on_end_(outcome, std::move(claimed_));
}

void Adoption::expect() {
  if (!std::exchange(is_expected_, true)) node_.host.expect(match_);
}

void Adoption::on_end_read(const JournalEnd& end_read) {
  end_ = end_read;
  const Entry& last = end_.last;
  if (end_.entries == 0) return end(Kind::no_journal);
  const bool asks = motive_ == Motive::told || motive_ == Motive::owner_draining;
  if (asks && !last.result.empty()) return end(Kind::is_over);
  if (!owner_.empty() && last.owner.name != owner_) return end(Kind::owned);
  if (motive_ == Motive::owner_draining && !last.taker.name.empty()) return end(Kind::owned);
  const bool is_free = last.kind == EntryKind::release && last.taker.name.empty();
  if (motive_ != Motive::unlisted || is_free || peers_.is_gone(last.owner.name)) return fetch();
  after(last.kind == EntryKind::release ? answer_time : last.interval + takeover_time, &Adoption::check_stalled);
}

void Adoption::check_stalled() {
  // An outage would have stalled any journal, and a match that is over has no more entries anyway.
  if (!peers_.trusts_silence()) return end(Kind::owned);
  const Request next{Verb::get, end_.last.result.empty() ? entry_key(match_, end_.entries) : live_key(match_)};
  node_.store.send(next, [self = shared_from_this()](const Answer& answer) {
    if (answer.status != (self->end_.last.result.empty() ? Status::absent : Status::ok)) return self->end(Kind::owned);
    self->fetch();
  });
}

void Adoption::fetch() {
  expect();
  fetch_journal(node_.store, match_, end_.entries, [self = shared_from_this()](Result<Journal> journal) {
    if (!journal) return self->fail(journal.error());
    self->claimed_.journal = *std::move(journal);
    self->fetch_level();
  });
}

void Adoption::fetch_level() {
  const std::string& name = claimed_.journal.level;
  give_up_at_ = node_.now + end_.last.interval + adoption_patience;
  if (name.empty() || node_.host.has_level(name)) return decide();
  node_.store.send({Verb::get, level_key(name)}, [self = shared_from_this(), name](Answer answer) {
    if (answer.status == Status::absent) return self->end(Kind::failed, "the store lacks its level " + name);
    if (answer.status != Status::ok) return self->end(Kind::failed, "its level cannot be read: " + answer.body);
    self->claimed_.level = {name, std::move(answer.body)};
    self->decide();
  });
}

/// Whether the server's own file has all that the journal has. It may have more, from while the store was away.
bool Adoption::is_own_file() {
  const std::string& stored = claimed_.journal.recording;
  if (node_.host.recording_size(match_) < stored.size()) return false;
  const Result<std::string> own = node_.host.read_recording(match_, 0, stored.size());
  return own && *own == stored;
}

void Adoption::decide() {
  const Entry& last = claimed_.journal.last;
  if (node_.now > give_up_at_) return end(Kind::owned);
  if (motive_ == Motive::own_file) return is_own_file() ? write(EntryKind::claim) : end(Kind::owned);
  if (motive_ == Motive::unlisted) return write(EntryKind::claim);
  if (motive_ == Motive::owner_gone)
    return peers_.is_gone(last.owner.name) ? write(EntryKind::claim) : end(Kind::owned);
  if (!last.result.empty()) return end(Kind::is_over);
  if (last.kind == EntryKind::release || last.owner.name == node_.self.name || peers_.is_gone(last.owner.name))
    return write(EntryKind::claim);
  if (!has_asked_) return write(EntryKind::ask);
  answer_due_ = node_.now + last.interval + answer_time;
  await_release();
}

void Adoption::write(EntryKind kind) {
  const Entry& last = claimed_.journal.last;
  const bool claims = kind == EntryKind::claim;
  entry_ = {.kind = kind,
            .owner = claims ? node_.self : last.owner,
            .taker = claims ? ServerAddress{} : node_.self,
            .interval = claims ? node_.interval : last.interval,
            .result = last.result,
            .from = claimed_.journal.recording.size()};
  tries_ = 0;
  send_entry();
}

/// If it gives up on a claim that was stored after all, the journal stands still, and is adopted as unlisted.
void Adoption::send_entry() {
  const std::string key = entry_key(match_, claimed_.journal.entries);
  node_.store.create_or_get(key, encode(entry_), [self = shared_from_this()](const Answer& answer) {
    if (answer.status == Status::exists) return self->on_other_entry(answer.body);
    if (answer.status != Status::ok) {
      if (++self->tries_ < entry_tries) return self->after(retry_pause, &Adoption::send_entry);
      return self->fail({"cannot be written: " + answer.body});
    }
    if (const Result<> added = self->claimed_.journal.add(self->entry_); !added) return self->fail(added.error());
    self->has_asked_ = true;
    if (self->entry_.kind == EntryKind::ask) return self->decide();
    self->claimed_.keeps_file = self->is_own_file();
    self->end(Kind::adopted);
  });
}

void Adoption::on_other_entry(const std::string& object) {
  Journal& journal = claimed_.journal;
  if (const Result<> added = journal.add(object); !added) return fail(added.error());
  const Entry& last = journal.last;
  const bool is_for_another = !last.taker.name.empty() && last.taker.name != node_.self.name;
  const bool goes_on = motive_ == Motive::told || motive_ == Motive::owner_draining || motive_ == Motive::own_file;
  if (!goes_on || is_for_another || last.kind == EntryKind::claim) return end(Kind::owned);
  decide();
}

void Adoption::await_release() {
  const Request next{Verb::get, entry_key(match_, claimed_.journal.entries)};
  node_.store.send(next, [self = shared_from_this()](const Answer& answer) {
    if (answer.status == Status::ok) return self->on_other_entry(answer.body);
    if (self->node_.now < self->answer_due_) return self->after(release_look_interval, &Adoption::await_release);
    if (answer.status == Status::failed) return self->fail({"cannot be read: " + answer.body});
    self->motive_ == Motive::told ? self->write(EntryKind::claim) : self->end(Kind::owned);
  });
}

}  // namespace riposte::bucket
