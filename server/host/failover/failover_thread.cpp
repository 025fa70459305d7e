#include "host/failover/failover_thread.hpp"

#include <spdlog/spdlog.h>

#include "core/ids.hpp"
#include "core/text.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

constexpr bucket::Milliseconds failover_turn{20};

}  // namespace

FailoverThread::FailoverThread(const bucket::S3Options& store, Metrics& metrics)
    : metrics_(metrics), store_(store, [this](bucket::Verb verb, std::size_t bytes, const bucket::Answer& answer) {
        note_request(verb, bytes, answer);
      }) {}

Result<std::unique_ptr<FailoverThread>> FailoverThread::open(const bucket::S3Options& store, const std::string& name,
                                                             Metrics& metrics) {
  std::unique_ptr<FailoverThread> made(new FailoverThread(store, metrics));
  const Result<> fit = bucket::check_store(made->store_, name);
  if (!fit) return Error{printable("the store " + store.url() + ' ' + fit.error().message)};
  return made;
}

void FailoverThread::start(bucket::MatchHost& host, bucket::FailoverOptions options) {
  failover_ = std::make_unique<bucket::Failover>(store_, host, std::move(options), bucket::Clock::now());
  thread_ = std::thread([this] { run(); });
}

void FailoverThread::stop() {
  is_stopping_ = true;
  store_.wake();
  if (thread_.joinable()) thread_.join();
}

void FailoverThread::post(Work work) {
  if (is_stopping_) return;
  {
    const std::scoped_lock lock(mutex_);
    posted_.push_back(std::move(work));
  }
  store_.wake();
}

bucket::Whereabouts FailoverThread::locate(const std::string& match) {
  return ask<bucket::Whereabouts>(store_patience, [match](bucket::Failover& failover,
                                                          const auto& answer) { failover.locate(match, answer); })
      .value_or(bucket::Whereabouts{});
}

void FailoverThread::note_request(bucket::Verb verb, std::size_t bytes, const bucket::Answer& answer) {
  if (failover_) failover_->set_time(bucket::Clock::now());
  metrics_.store_requests.at(number(verb))->Increment();
  metrics_.store_bytes.Increment(static_cast<double>(bytes));
  if (answer.status != bucket::Status::failed) return;
  metrics_.store_errors.Increment();
  last_fault_ = answer.body;
}

void FailoverThread::run() {
  while (!is_stopping_) {
    try {
      turn();
    } catch (const std::exception& fault) {
      // It may be the database's, and the matches must not end for that.
      spdlog::error("failover: {}", printable(fault.what()));
      std::this_thread::sleep_for(bucket::retry_pause);
    }
  }
}

void FailoverThread::turn() {
  failover_->set_time(bucket::Clock::now());
  std::unique_lock lock(mutex_);
  const std::vector<Work> posted = std::exchange(posted_, {});
  lock.unlock();
  for (const Work& work : posted) work(*failover_);
  failover_->advance();
  has_takers_ = failover_->has_takers();
  const bool is_failing = failover_->is_failing();
  if (is_failing_.exchange(is_failing) != is_failing) {
    metrics_.store_failing.Set(is_failing ? 1 : 0);
    const std::string cause = std::exchange(last_fault_, {});
    if (is_failing)
      spdlog::error("the store is failing, but play goes on: {}",
                    cause.empty() ? "it is slow to answer" : printable(cause));
    if (!is_failing) spdlog::info("the store works again");
  }
  store_.run(failover_turn);
}

}  // namespace riposte::host
