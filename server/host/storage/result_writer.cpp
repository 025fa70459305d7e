#include "host/storage/result_writer.hpp"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "report/result.hpp"

namespace riposte::host {
namespace {

std::string body_of(const match::FinishedMatch& finished_match, std::int64_t finished) {
  const replay::Checkpoint& last = finished_match.last;
  report::Json body{{"match", last.hosting.match},
                    {"cause", match::cause_names.at(number(finished_match.cause))},
                    {"finished", time_text(finished)},
                    {"labels", last.labels}};
  // The world of a match that failed may be anything.
  if (last.content) {
    body.update(report::result_of(last));
  } else {
    body.update(report::standing_of({}, {}));
    for (const char* unknown : {"mode", "arena", "pack", "tick_rate", "tick", "hash"}) body[unknown] = nullptr;
    body["players"] = report::Json::object();
  }
  return report::to_line(body);
}

}  // namespace

std::string time_text(std::int64_t unix_seconds) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(unix_seconds)));
}

ResultWriter::ResultWriter(store::Results& results, RecordingStore& recordings, Metrics& metrics,
                           std::optional<WebhookTarget> webhook, Commit commit)
    : results_(results), recordings_(recordings), metrics_(metrics), commit_(std::move(commit)) {
  if (!webhook) return;
  webhook_ = std::make_unique<Webhook>(thread_.loop(), *std::move(webhook), results, metrics);
  thread_.loop().post([this] { webhook_->send_due(); });
}

void ResultWriter::note_unstored(const std::string& match, bool is_unstored) {
  const std::scoped_lock lock(mutex_);
  if (is_unstored) {
    unstored_.insert(match);
  } else {
    unstored_.erase(match);
  }
}

void ResultWriter::write_result(match::FinishedMatch finished_match, std::function<void()> on_stored) {
  note_unstored(finished_match.last.hosting.match, true);
  recordings_.then([this, entry = Entry{std::move(finished_match), std::move(on_stored), unix_now()}]() mutable {
    thread_.loop().post([this, entry = std::move(entry)]() mutable {
      entry.body = body_of(entry.finished_match, entry.finished);
      const replay::Hosting hosting = entry.finished_match.last.hosting;
      if (!commit_ || hosting.is_practice) return store_soon(std::move(entry));
      commit_(hosting.match, entry.body, [this, entry, match = hosting.match](bool is_committed) {
        if (!is_committed) return note_unstored(match, false);
        thread_.loop().post([this, entry] { store_soon(entry); });
      });
    });
  });
}

void ResultWriter::store_soon(Entry entry) {
  waiting_.push_back(std::move(entry));
  store_all();
}

Result<> ResultWriter::take_over(const std::string& match, const std::string& body) {
  const bool is_posted = webhook_ && report::Json::parse(body).value("cause", report::Json()) != "moved";
  return thread_
      .ask([&]() -> Result<> {
        if (results_.result_of(match)) return Done{};
        Result<> stored = results_.store(match, body, unix_now(), is_posted);
        if (stored && is_posted) webhook_->add(match);
        return stored;
      })
      .get();
}

void ResultWriter::wait_for(const std::string& match, net::Clock::time_point deadline) {
  wait_until_written(deadline);
  while (commit_ && is_waiting(match) && !is_failing_ && net::Clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  if (commit_) wait_until_written(deadline);
}

void ResultWriter::store_all() {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    Entry& entry = waiting_.front();
    match::FinishedMatch& finished_match = entry.finished_match;
    const replay::Hosting& hosting = finished_match.last.hosting;
    // A match that has moved goes on, and its next server posts its result.
    const bool is_posted = webhook_ && !hosting.is_practice && finished_match.cause != match::Cause::moved;
    recordings_.sync(hosting.match);
    const Result<> stored = results_.store(hosting.match, entry.body, entry.finished, is_posted);
    if (!stored) return fail("the result of match " + hosting.match + " waits to be stored", stored.error());
    if (is_posted) webhook_->add(hosting.match);
    note_unstored(hosting.match, false);
    metrics_.finished.at(number(finished_match.cause))->Increment();
    spdlog::info("match {} is over ({}), and its result is stored", hosting.match,
                 match::cause_names.at(number(finished_match.cause)));
    if (finished_match.ending) recordings_.submit({hosting.match, *std::move(finished_match.ending)});
    recordings_.then(std::move(entry.on_stored));
  }
  if (const Result<> tried = is_failing_ ? results_.try_writing() : Done{}; !tried) return fail("", tried.error());
  if (is_failing_.exchange(false)) spdlog::info("results can be stored again");
  if (webhook_) webhook_->send_due();
}

void ResultWriter::fail(const std::string& what, const Error& error) {
  metrics_.disk_errors.Increment();
  if (!is_failing_.exchange(true)) spdlog::error("{}: {}", what, error.message);
  if (!is_finishing_) retrying_.at(net::Clock::now() + std::chrono::seconds(1), [this] { store_all(); });
}

bool ResultWriter::is_waiting(const std::string& match) const {
  const std::scoped_lock lock(mutex_);
  return unstored_.contains(match);
}

bool ResultWriter::has_waiting() const {
  const std::scoped_lock lock(mutex_);
  return !unstored_.empty();
}

bool ResultWriter::owes_results() const { return has_waiting() || (webhook_ && webhook_->owed() > 0); }

void ResultWriter::hurry() {
  if (webhook_) thread_.loop().post([this] { webhook_->hurry(); });
}

void ResultWriter::suspect_disk() {
  is_failing_ = true;
  thread_.loop().post([this] { store_all(); });
}

void ResultWriter::wait_until_written(net::Clock::time_point deadline) {
  recordings_.wait_until_written(deadline);
  thread_.ask([] {}).wait_until(deadline);
  recordings_.wait_until_written(deadline);
}

void ResultWriter::finish() {
  // The recording store may have finished since, and would be waited for in vain.
  if (is_finishing_) return;
  recordings_.wait_until_written(net::Clock::now() + disk_patience);
  thread_.loop().post([this] {
    is_finishing_ = true;
    retrying_.cancel();
    store_all();
    for (const Entry& entry : waiting_)
      spdlog::error("the result of match {} is not stored, and this is all that is left of it: {}",
                    entry.finished_match.last.hosting.match, entry.body);
    if (webhook_) webhook_->stop();
  });
  thread_.finish();
}

}  // namespace riposte::host
