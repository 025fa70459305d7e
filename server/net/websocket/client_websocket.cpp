#include <atomic>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

#include "net/connection.hpp"
#include "net/endpoints.hpp"
#include "net/inbox.hpp"
#include "net/stream.hpp"

// A client's end of a WebSocket.

namespace riposte::net {

/// Beast finds this by the stream's type. A WebSocket has said its own goodbye by now, so TLS needs none.
template <class Handler>
void async_teardown(boost::beast::role_type role, Stream& stream, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, stream.next_layer(), std::forward<Handler>(handler));
}

namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;

constexpr std::size_t read_chunk_bytes = 4096;

class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Stream stream, std::size_t max_message_bytes)
      : executor_(stream.get_executor()),
        stream_(std::move(stream)),
        deadline_(executor_),
        watch_(executor_),
        max_message_bytes_(max_message_bytes) {
    // Beast's own idle timeout would set a timer anew for every message.
    stream_.set_option(websocket::stream_base::timeout{handshake_time, websocket::stream_base::none(), false});
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view) { quiet_spells_ = 0; });
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // The limit is held here instead, so that the peer can be told why it is refused.
  }

  void dial(const Url& url) {
    drop_unless_soon("the server did not answer in time");
    stream_.next_layer().connect(url, [self = shared_from_this(), url](const error_code& failure) {
      if (failure) return self->drop(failure.message());
      self->stream_.async_handshake(url.authority(), url.target,
                                    [self](const error_code& error) { self->on_open(error); });
    });
  }

  void send(Octets message) override { write_or_drop(outbox_.put({message.begin(), message.end()})); }

  bool receive_into(Message& message) override {
    const std::scoped_lock lock(mutex_);
    return inbox_.take(message);
  }

  std::optional<Stop> stopped() const override {
    if (!has_stopped_) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    return stop_;
  }

  void close() override {
    on_own_thread([](WebSocket& self) {
      if (self.closing_ || self.closed_) return;
      self.closing_ = true;
      self.drop_unless_soon("it did not close in time");
      self.write();
    });
  }

  std::string peer() const override { return peer_; }

 private:
  void on_own_thread(void (*work)(WebSocket&)) {
    asio::post(executor_, [self = shared_from_this(), work] { work(*self); });
  }

  void write_or_drop(bool had_room) {
    if (had_room) {
      on_own_thread([](WebSocket& self) { self.write(); });
    } else {
      on_own_thread([](WebSocket& self) { self.drop("it stopped reading"); });
    }
  }

  void on_open(const error_code& error) {
    if (error) return drop(error.message());
    error_code ignored;
    peer_ = address_of(stream_.next_layer().next_layer().remote_endpoint(ignored));
    open_ = true;
    read();
    write();
    watch();
  }

  /// A peer that has been quiet for a third of `idle_time` is pinged, and one that stays so for all of it is dropped.
  void watch() {
    constexpr int spells = 3;
    watch_.expires_after(idle_time / spells);
    watch_.async_wait([self = shared_from_this()](const error_code& error) {
      if (error || self->closed_) return;
      if (self->quiet_spells_ == spells) return self->drop("it answered no ping");
      if (++self->quiet_spells_ > 1 && !self->closing_ && !std::exchange(self->pinging_, true))
        self->stream_.async_ping({}, [self](const error_code&) { self->pinging_ = false; });
      self->watch();
    });
  }

  void read() {
    stream_.async_read_some(
        incoming_, read_chunk_bytes,
        [self = shared_from_this()](const error_code& error, std::size_t) { self->on_read(error); });
  }

  void on_read(const error_code& error) {
    if (error) return drop(error == websocket::error::closed ? "the connection was closed" : error.message());
    quiet_spells_ = 0;
    if (stream_.got_text()) return refuse("messages must be binary, not text");
    if (incoming_.size() > max_message_bytes_) {
      return refuse("the message is over " + std::to_string(max_message_bytes_) + " bytes");
    }
    if (stream_.is_message_done()) return hand_over();
    read();
  }

  /// A level may come faster than a client takes it in, so it waits for room.
  void hand_over() {
    const auto* bytes = static_cast<const std::uint8_t*>(incoming_.data().data());
    std::unique_lock lock(mutex_);
    const bool had_room = inbox_.put({bytes, incoming_.size()});
    lock.unlock();
    if (had_room) {
      incoming_.clear();
      note_answer();
      return read();
    }
    pause_.expires_after(std::chrono::milliseconds(2));
    pause_.async_wait([self = shared_from_this()](const error_code& error) {
      if (!error && !self->closed_) self->hand_over();
    });
  }

  /// Stops reading, and leaves it to the owner to say why and close.
  void refuse(std::string reason) {
    stop({true, std::move(reason)});
    note_answer();
  }

  void note_answer() {
    if (!std::exchange(has_answered_, true) && !closing_) deadline_.cancel();
  }

  void write() {
    if (!open_ || writing_ || closed_) return;
    if (auto next = outbox_.take()) {
      writing_ = true;
      outgoing_ = std::move(*next);
      stream_.async_write(asio::buffer(outgoing_), [self = shared_from_this()](const error_code& error, std::size_t) {
        self->writing_ = false;
        if (error) return self->drop(error.message());
        self->write();
      });
    } else if (closing_) {
      writing_ = true;
      stream_.async_close(websocket::close_code::normal,
                          [self = shared_from_this()](const error_code&) { self->drop("the connection was closed"); });
    }
  }

  void drop_unless_soon(const char* reason) {
    deadline_.expires_after(handshake_time);
    deadline_.async_wait([self = shared_from_this(), reason](const error_code& error) {
      if (!error) self->drop(reason);
    });
  }

  void drop(std::string reason) {
    stop({false, std::move(reason)});
    closed_ = true;
    deadline_.cancel();
    watch_.cancel();
    // Turning the timeouts off cancels Beast's own timer, which would keep the loop waiting.
    stream_.set_option(
        websocket::stream_base::timeout{websocket::stream_base::none(), websocket::stream_base::none(), false});
    stream_.next_layer().close();
  }

  void stop(Stop stop) {
    const std::scoped_lock lock(mutex_);
    if (!stop_) stop_ = std::move(stop);
    has_stopped_ = true;
  }

  // Shared with the owner's thread.
  std::atomic<bool> has_stopped_ = false;
  Inbox inbox_{max_mailbox_messages};
  Stream::executor_type executor_;
  Mailbox outbox_;
  mutable std::mutex mutex_;
  std::optional<Stop> stop_;
  std::string peer_;

  websocket::stream<Stream, false> stream_;
  asio::steady_timer deadline_;
  asio::steady_timer watch_;
  asio::steady_timer pause_{executor_};
  std::size_t max_message_bytes_;
  boost::beast::flat_buffer incoming_;
  Message outgoing_;
  bool open_ = false;
  bool has_answered_ = false;
  bool writing_ = false;
  bool closing_ = false;
  bool closed_ = false;
  bool pinging_ = false;
  int quiet_spells_ = 0;
};

}  // namespace

std::shared_ptr<Connection> dial(Loop& loop, const Url& url, std::size_t max_message_bytes,
                                 std::shared_ptr<TlsContext> tls) {
  auto connection =
      std::make_shared<WebSocket>(Stream(Stream::Socket(loop.context()), std::move(tls)), max_message_bytes);
  connection->dial(url);
  return connection;
}

}  // namespace riposte::net
