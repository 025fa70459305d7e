#include "bucket/failover.hpp"

#include <algorithm>

#include "bucket/keys.hpp"
#include "core/text.hpp"

namespace riposte::bucket {
namespace {

/// A match that could not be adopted, or that has no journal, is left alone for so long.
constexpr Milliseconds failed_adoption_pause{15'000};

}  // namespace

Failover::Failover(ObjectStore& store, MatchHost& host, FailoverOptions options, Time now)
    : options_(std::move(options)), node_{store, host, options_.self, options_.interval, now}, started_(now) {}

void Failover::advance() {
  for (auto writer = writers_.begin(); writer != writers_.end();) {
    writer->second->advance();
    writer = writer->second->is_done() ? writers_.erase(writer) : std::next(writer);
  }
  // An adoption that ends takes itself off the list.
  std::vector<std::shared_ptr<Adoption>> adoptions;
  adoptions.reserve(adoptions_.size());
  for (const auto& entry : adoptions_) adoptions.push_back(entry.second.adoption);
  for (const std::shared_ptr<Adoption>& adoption : adoptions) adoption->advance();

  const bool is_open = options_.adopts && !is_draining_ && node_.host.has_room();
  const ServerState state = is_open ? ServerState::open : ServerState::full;
  peers_.advance(is_draining_ ? ServerState::draining : state, [this] { return listed_matches(); });
  adopt_orphans(is_open);
}

std::vector<std::string> Failover::listed_matches() const {
  std::vector<std::string> matches;
  matches.reserve(writers_.size());
  for (const auto& entry : writers_) matches.push_back(entry.first);
  return matches;
}

bool Failover::has(const std::string& match) const {
  return writers_.contains(match) || adoptions_.contains(match) || node_.leaving.contains(match) ||
         unreclaimed_.contains(match);
}

void Failover::adopt_orphans(bool is_open) {
  for (auto own = unreclaimed_.begin();
       own != unreclaimed_.end() && !is_draining_ && adoptions_.size() < adoptions_at_once;) {
    const bool is_due = own->second <= node_.now;
    if (is_due) start_adoption(own->first, Motive::own_file, "");
    own = is_due ? unreclaimed_.erase(own) : std::next(own);
  }
  search_.advance(is_open, [&](const std::string& match) { return has(match) || !options_.is_match_id(match); });
  while (adoptions_.size() < adoptions_at_once) {
    const std::optional<OrphanSearch::Orphan> orphan = search_.take_due();
    if (!orphan) break;
    start_adoption(orphan->match, orphan->motive, orphan->owner);
  }
}

bool Failover::begin(const std::string& match, Registration registration) {
  if (has(match)) return false;
  node_.lost.erase(match);
  writers_[match] = std::make_shared<JournalWriter>(node_, match, std::move(registration));
  return true;
}

void Failover::resume(const std::string& match, std::uint64_t size) {
  if (const auto found = writers_.find(match); found != writers_.end()) found->second->follow_file(size);
}

void Failover::flush(const std::string& match, JournalWriter::OnStored on_stored) {
  const auto found = writers_.find(match);
  if (found == writers_.end() || found->second->is_done()) return on_stored(!node_.lost.contains(match));
  found->second->flush(std::move(on_stored));
}

void Failover::finish(const std::string& match, std::string result, JournalWriter::OnStored on_stored) {
  const auto found = writers_.find(match);
  found == writers_.end() || found->second->is_done() ? on_stored(false)
                                                      : found->second->finish(std::move(result), std::move(on_stored));
}

void Failover::release(const std::string& match) {
  if (const auto found = writers_.find(match); found != writers_.end()) found->second->release();
}

void Failover::release_all() {
  for (const auto& entry : writers_) entry.second->release();
}

void Failover::adopt(const std::string& match, OnAdoption on_end) {
  if (writers_.contains(match) && !node_.leaving.contains(match)) return on_end({AdoptionOutcome::Kind::adopted});
  if (node_.leaving.contains(match) || unreclaimed_.contains(match)) return on_end({AdoptionOutcome::Kind::owned});
  if (!adoptions_.contains(match)) start_adoption(match, Motive::told, "");
  Attempt& attempt = adoptions_.at(match);
  attempt.adoption->hurry();
  attempt.waiting.push_back(std::move(on_end));
}

void Failover::start_adoption(const std::string& match, Motive motive, const std::string& owner) {
  const auto on_end = [this, match, motive](const AdoptionOutcome& outcome, Adoption::Claimed claimed) {
    end_adoption(match, motive, outcome, std::move(claimed));
  };
  (adoptions_[match].adoption = std::make_shared<Adoption>(node_, peers_, match, motive, owner, on_end))->start();
}

void Failover::end_adoption(const std::string& match, Motive motive, const AdoptionOutcome& outcome,
                            Adoption::Claimed claimed) {
  using Kind = AdoptionOutcome::Kind;
  const Attempt attempt = std::move(adoptions_.extract(match).mapped());
  const bool is_own_file = motive == Motive::own_file;
  if (outcome.kind == Kind::adopted) {
    node_.lost.erase(match);
    writers_[match] = std::make_shared<JournalWriter>(node_, match, claimed.journal);
    node_.host.take_up(match, std::move(claimed.journal), claimed.keeps_file, std::move(claimed.level));
  } else if (is_own_file && outcome.kind == Kind::no_journal) {
    node_.host.take_up(match, {}, true, {});
  } else if (attempt.adoption->is_expected()) {
    node_.host.stop_expecting(match);
  }
  if (is_own_file && outcome.kind == Kind::owned) node_.give_up(match, outcome.owner, false);
  if (outcome.kind == Kind::failed) node_.host.warn("match " + match + " cannot be adopted for now: " + outcome.cause);
  if (is_own_file && outcome.kind == Kind::failed) unreclaimed_[match] = node_.now + heartbeat_interval;
  if (outcome.kind == Kind::failed || outcome.kind == Kind::no_journal)
    search_.pass_over(match, node_.now + failed_adoption_pause);
  // A try that the server began by itself gives way to an owner, whom the backend wants it to ask.
  const bool tries_again = motive != Motive::told && outcome.kind == Kind::owned;
  for (const OnAdoption& on_end : attempt.waiting) tries_again ? adopt(match, on_end) : on_end(outcome);
}

void Failover::locate(const std::string& match, std::function<void(Whereabouts)> done) {
  using Kind = Whereabouts::Kind;
  if (is_cut_off()) {
    // A server that has been frozen learns who has its matches before it is back in touch.
    const auto lost = node_.lost.find(match);
    const bool is_known = lost != node_.lost.end() && !lost->second.name.empty();
    return done(is_known ? Whereabouts{Kind::running, lost->second} : Whereabouts{Kind::unknown});
  }
  fetch_journal_end(node_.store, match, [this, match, done = std::move(done)](const Result<JournalEnd>& end) {
    if (!end) return done({Kind::unknown});
    // The bucket's own rules may have deleted an old journal.
    if (end->entries == 0) return locate_result(match, done);
    const Entry& last = end->last;
    if (!last.result.empty()) return done({Kind::over, last.owner, last.result});
    const ServerAddress& server = last.kind == EntryKind::release ? last.taker : last.owner;
    // One that has just started has not been seen yet.
    const bool is_there = !server.name.empty() && server.name != node_.self.name && !peers_.is_gone(server.name);
    done(is_there ? Whereabouts{Kind::running, server} : Whereabouts{Kind::unowned});
  });
}

void Failover::locate_result(const std::string& match, std::function<void(Whereabouts)> done) {
  using Kind = Whereabouts::Kind;
  node_.store.send({Verb::get, result_key(match)}, [done = std::move(done)](const Answer& answer) {
    if (answer.status != Status::ok) return done({answer.status == Status::absent ? Kind::nowhere : Kind::unknown});
    done({Kind::over, {}, std::string(trimmed(answer.body))});
  });
}

bool Failover::is_failing() const {
  if (is_cut_off()) return true;
  return std::ranges::any_of(writers_, [](const auto& entry) { return entry.second->delay() > 2 * request_patience; });
}

std::vector<std::string> Failover::unsettled() const {
  std::vector<std::string> matches;
  for (const auto& [match, writer] : writers_) {
    if (writer->is_writing()) matches.push_back(match);
  }
  return matches;
}

std::optional<std::uint64_t> Failover::stored_bytes(const std::string& match) const {
  if (node_.leaving.contains(match) || node_.lost.contains(match) || unreclaimed_.contains(match)) return 0;
  const auto found = writers_.find(match);
  return found == writers_.end() || !found->second->is_writing() ? std::nullopt
                                                                 : std::optional(found->second->stored_bytes());
}

}  // namespace riposte::bucket
