#include "host/events/event_streams.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

constexpr std::chrono::milliseconds stream_look_interval{50};
/// A comment after so long keeps a proxy from closing a quiet stream, and shows whether its reader has gone.
constexpr std::chrono::seconds quiet_stream_time{5};
/// One stream's turn ends after so many blocks or bytes, so that one that catches up holds up no other.
constexpr int turn_blocks = 200;
constexpr std::size_t turn_bytes = std::size_t{64} << 10;

bool tells_outcome(const replay::LiveReader::Piece& piece) {
  return std::ranges::any_of(piece.ticks, [](const replay::TickRecord& record) {
    return std::ranges::count(record.events, EventKind::result, &Event::kind) > 0;
  });
}

}  // namespace

struct EventStreams::Stream {
  Stream(std::string id, replay::LiveReader opened, EventCursor after, std::set<std::string, std::less<>> kinds,
         prometheus::Gauge& count)
      : match(std::move(id)),
        reader(std::move(opened)),
        log(reader.header().description, after, std::move(kinds)),
        open(count) {
    open.Increment();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { open.Decrement(); }

  std::string match;
  replay::LiveReader reader;
  EventLog log;
  prometheus::Gauge& open;
  std::optional<replay::LiveReader::Piece> held;  ///< It has the outcome, which no one is told before it is stored.
  std::string last_words;
  bool has_ending = false;
  bool is_behind = false;
  bool is_over = false;
  net::Clock::time_point last_sent = net::Clock::now();
};

EventStreams::EventStreams(RecordingStore& recordings, store::Results& results, FailoverThread* failover,
                           Metrics& metrics)
    : recordings_(recordings), results_(results), failover_(failover), metrics_(metrics) {}

bool EventStreams::is_full() const { return metrics_.event_streams.Value() >= static_cast<double>(max_event_streams); }

Result<net::Response> EventStreams::open(const std::string& match, EventCursor after,
                                         std::set<std::string, std::less<>> kinds) {
  Result<replay::LiveReader> reader = replay::LiveReader::open(recordings_.path_of(match));
  if (!reader) return reader.error();
  const auto stream =
      std::make_shared<Stream>(match, *std::move(reader), after, std::move(kinds), metrics_.event_streams);
  thread_.loop().post([this, stream] {
    std::erase_if(all_, [](const std::weak_ptr<Stream>& each) { return each.expired(); });
    all_.push_back(stream);
  });
  const auto more = [this, stream](Give give) {
    thread_.loop().post([this, hungry = Hungry{stream, std::move(give)}]() mutable {
      const bool is_ready = hungry.stream->is_behind || hungry.stream->is_over;
      hungry_.push_back(std::move(hungry));
      feed_soon(is_ready ? net::Clock::duration{} : stream_look_interval);
    });
  };
  // The last header has nginx pass each event on at once.
  return net::Response{.body = "retry: 500\n\n",
                       .content_type = "text/event-stream",
                       .headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
                       .more = more};
}

void EventStreams::end_all(const std::string& match, const bucket::ServerAddress& successor) {
  const report::Json moved{{"event", "moved"},
                           {"address", report::text_or_null(successor.url)},
                           {"admin_url", report::text_or_null(successor.admin_url)}};
  thread_.loop().post([this, match, words = fmt::format("event: moved\ndata: {}\n\n", report::to_line(moved))] {
    for (const std::weak_ptr<Stream>& each : all_) {
      if (const std::shared_ptr<Stream> stream = each.lock(); stream && stream->match == match)
        stream->last_words = words;
    }
    feed_soon({});
  });
}

void EventStreams::stop() {
  thread_.stop();
  hungry_.clear();
}

void EventStreams::feed_soon(net::Clock::duration wait) {
  const net::Clock::time_point due = net::Clock::now() + wait;
  if (due_ && *due_ <= due) return;
  due_ = due;
  timer_.at(due, [this] { feed_all(); });
}

std::map<std::string, std::uint64_t> EventStreams::readable_sizes() const {
  using Sizes = std::map<std::string, std::uint64_t>;
  Sizes sizes;
  for (const Hungry& hungry : hungry_) sizes[hungry.stream->match] = recordings_.size_of(hungry.stream->match);
  if (failover_ == nullptr) return sizes;
  const auto limit = [sizes](const bucket::Failover& failover, const auto& answer) {
    Sizes stored = sizes;
    for (auto& [match, size] : stored) size = std::min(size, failover.stored_bytes(match).value_or(size));
    answer(std::move(stored));
  };
  return failover_->ask<Sizes>(store_patience, limit).value_or(Sizes{});
}

void EventStreams::feed_all() {
  due_.reset();
  std::map<std::string, std::uint64_t> sizes = readable_sizes();
  const net::Clock::time_point now = net::Clock::now();
  for (Hungry& hungry : std::exchange(hungry_, {})) {
    Stream& stream = *hungry.stream;
    std::string text;
    try {
      if (!stream.is_over) text = read_on(stream, sizes[stream.match]);
    } catch (const std::exception& fault) {
      spdlog::error("a stream of the events of match {} has failed: {}", stream.match, printable(fault.what()));
      stream.is_over = true;
    }
    if (text.empty() && !stream.is_over && now - stream.last_sent >= quiet_stream_time) text = ":\n\n";
    if (text.empty() && !stream.is_over) {
      feed_soon(stream.is_behind ? net::Clock::duration{} : stream_look_interval);
      hungry_.push_back(std::move(hungry));
    } else {
      stream.last_sent = now;
      hungry.give(std::move(text));
    }
  }
}

std::string EventStreams::read_on(Stream& stream, std::uint64_t size) {
  stream.is_over = !stream.last_words.empty();
  if (stream.is_over) return stream.last_words;
  std::string text;
  stream.is_behind = true;
  for (int blocks = 0; !stream.has_ending; ++blocks) {
    if (blocks == turn_blocks || text.size() >= turn_bytes) return text;
    if (!stream.held) stream.held = stream.reader.next(size);
    if (!stream.held || (tells_outcome(*stream.held) && !results_.result_of(stream.match))) break;
    stream.log.add(*stream.held, text);
    stream.has_ending = stream.held->is_ending;
    stream.held.reset();
  }
  stream.is_behind = false;
  // A match that has failed has no ending, and its file is as it will stay.
  const bool is_whole =
      stream.has_ending || (!recordings_.is_open(stream.match) && size == recordings_.size_of(stream.match));
  const std::optional<std::string> result = is_whole && !stream.held ? results_.result_of(stream.match) : std::nullopt;
  stream.is_over = result.has_value();
  return result ? text + fmt::format("id: end\nevent: finished\ndata: {}\n\n", *result) : text;
}

}  // namespace riposte::host
