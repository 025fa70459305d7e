#pragma once

#include "bucket/journal.hpp"
#include "host/events/event_log.hpp"
#include "host/storage/recording_store.hpp"
#include "net/http/listener.hpp"
#include "store/results.hpp"

namespace riposte::host {

class FailoverThread;

/// The streams of events that are open. Each reads its match's recording, on one thread for them all, so a slow reader
/// costs a match nothing. With a store, it reads only as far as that has the recording, so no event that it has given
/// is ever undone. Any thread may use it.
class EventStreams {
 public:
  /// `failover` is null if there is no store.
  EventStreams(RecordingStore& recordings, store::Results& results, FailoverThread* failover, Metrics& metrics);
  EventStreams(const EventStreams&) = delete;
  EventStreams& operator=(const EventStreams&) = delete;
  ~EventStreams() { stop(); }

  /// The answer that begins one. An error continues a sentence about the match's recording.
  Result<net::Response> open(const std::string& match, EventCursor after, std::set<std::string, std::less<>> kinds);
  bool is_full() const;

  /// The match has gone to another server.
  void end_all(const std::string& match, const bucket::ServerAddress& successor);
  /// Those that are open are told no more.
  void stop();

 private:
  struct Stream;
  using Give = std::function<void(std::string)>;
  /// A stream that has had all that it was given written.
  struct Hungry {
    std::shared_ptr<Stream> stream;
    Give give;
  };

  void feed_soon(net::Clock::duration wait);
  void feed_all();
  std::map<std::string, std::uint64_t> readable_sizes() const;
  std::string read_on(Stream& stream, std::uint64_t size);

  RecordingStore& recordings_;
  store::Results& results_;
  FailoverThread* failover_;
  Metrics& metrics_;
  std::vector<std::weak_ptr<Stream>> all_;
  std::vector<Hungry> hungry_;
  std::optional<net::Clock::time_point> due_;
  LoopThread thread_;
  net::Timer timer_{thread_.loop()};
};

}  // namespace riposte::host
