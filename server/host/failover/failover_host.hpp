#pragma once

#include "bucket/match_host.hpp"
#include "host/api/call_queue.hpp"
#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Does to a server's matches, files and database what failover decides.
class FailoverHost : public bucket::MatchHost {
 public:
  explicit FailoverHost(const ServerContext& context) : context_(context) {}

  /// Returns once the matches that it is taking up are on. It takes up no more.
  void finish() { resumers_.finish(); }

  bool has_room() override;
  std::uint64_t recording_size(const std::string& match) override { return context_.recordings.size_of(match); }
  Result<std::string> read_recording(const std::string& match, std::uint64_t from, std::size_t count) override;
  Result<bucket::Level> level_of(const std::string& match) override;
  bool has_level(const std::string& name) override;
  bucket::Closing closing_of(const std::string& match) override;
  void expect(const std::string& match) override { context_.registry.begin_resuming(match); }
  void stop_expecting(const std::string& match) override { context_.registry.end_resuming(match); }
  void take_up(const std::string& match, bucket::Journal journal, bool keeps_file, bucket::Level level) override;
  void hand_over(const std::string& match, const bucket::ServerAddress& taker) override;
  void give_up(const std::string& match, const bucket::ServerAddress& successor, bool was_released) override;
  void warn(const std::string& text) override;

 private:
  void begin_journal(const std::string& match);
  void go_on_with(const std::string& match, const bucket::Journal& journal, bool keeps_file,
                  const bucket::Level& level);
  Result<> write_files(const std::string& match, const bucket::Journal& journal, bool keeps_file,
                       const bucket::Level& level);
  Result<> book(const std::string& match, const bucket::Journal& journal);
  void release(const std::string& match);
  void forget(const std::string& match, const bucket::ServerAddress& successor, bool was_released);
  std::filesystem::path place_for_fork(const std::string& match) const;

  const ServerContext& context_;
  CallQueue resumers_;
};

}  // namespace riposte::host
