#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "bucket/failover.hpp"
#include "bucket/s3.hpp"
#include "host/metrics.hpp"

namespace riposte::host {

/// Gives failover a real store, a clock and a thread, so that no tick waits for the store. Any thread may use it.
class FailoverThread {
 public:
  using Work = std::function<void(bucket::Failover&)>;

  /// It tries the store out, which may take some seconds.
  static Result<std::unique_ptr<FailoverThread>> open(const bucket::S3Options& store, const std::string& name,
                                                      Metrics& metrics);

  FailoverThread(const FailoverThread&) = delete;
  FailoverThread& operator=(const FailoverThread&) = delete;
  ~FailoverThread() { stop(); }

  /// What has been posted so far is done first.
  void start(bucket::MatchHost& host, bucket::FailoverOptions options);
  /// What has not been done by then is dropped.
  void stop();

  void post(Work work);

  /// Has `work(failover, answer)` done, and waits for it to call `answer`. It gives nothing once `patience` is over.
  template <class Answer, class Function>
  std::optional<Answer> ask(bucket::Clock::duration patience, Function work) {
    const auto promise = std::make_shared<std::promise<Answer>>();
    std::future<Answer> future = promise->get_future();
    post([promise, work = std::move(work)](bucket::Failover& failover) {
      work(failover, [promise](Answer answer) { promise->set_value(std::move(answer)); });
    });
    if (is_stopping_ || future.wait_for(patience) != std::future_status::ready) return std::nullopt;
    return future.get();
  }

  bucket::Whereabouts locate(const std::string& match);

  bool is_failing() const { return is_failing_; }
  bool has_takers() const { return has_takers_; }

 private:
  FailoverThread(const bucket::S3Options& store, Metrics& metrics);
  void note_request(bucket::Verb verb, std::size_t bytes, const bucket::Answer& answer);
  void run();
  void turn();

  Metrics& metrics_;
  std::unique_ptr<bucket::Failover> failover_;
  bucket::S3 store_;
  std::string last_fault_;
  std::mutex mutex_;
  std::vector<Work> posted_;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<bool> is_failing_ = false;
  std::atomic<bool> has_takers_ = false;
  std::thread thread_;
};

}  // namespace riposte::host
