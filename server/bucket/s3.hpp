#pragma once

#include <map>
#include <memory>

#include "bucket/limits.hpp"
#include "bucket/object_store.hpp"
#include "bucket/s3_options.hpp"

namespace riposte::bucket {

/// A store that speaks Amazon's S3, through libcurl. Requests go on only inside `run`.
class S3 : public ObjectStore {
 public:
  /// Told of each request as it ends, with the bytes that it sent.
  using Observer = std::function<void(Verb, std::size_t, const Answer&)>;

  explicit S3(S3Options options, Observer observer = {});
  ~S3() override;

  void send(Request request, OnAnswer on_answer) override;

  /// Waits at most this long for something to happen, and calls back for the requests that have ended.
  void run(Milliseconds longest);
  /// Cuts that wait short. Any thread may call it.
  void wake();

  /// Runs until `start` has called what it is given, and gives that answer.
  Answer wait_for(const std::function<void(OnAnswer)>& start);
  /// Likewise for one request, which it tries a few times.
  Answer ask(const Request& request);

 private:
  struct Transfer;

  std::string url_of(const Request& request) const;
  Answer answer_of(Transfer& transfer, int code) const;

  S3Options options_;
  Observer observer_;
  void* multi_;
  std::map<void*, std::unique_ptr<Transfer>> transfers_;
};

/// Refuses a store that cannot be used, or that would let two servers own one match. `name` is for a trial object.
Result<> check_store(S3& store, const std::string& name);

}  // namespace riposte::bucket
