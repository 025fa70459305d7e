#include <atomic>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

#include "net/connection.hpp"
#include "net/endpoints.hpp"
#include "net/inbox.hpp"
#include "net/upgrade.hpp"

namespace riposte::net {

/// Beast finds this by the stream's type. A WebSocket has said its own goodbye by now, so TLS needs none.
template <class Handler>
void async_teardown(boost::beast::role_type role, Stream& stream, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, stream.next_layer(), std::forward<Handler>(handler));
}

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;

constexpr std::size_t read_chunk_bytes = 4096;

class WebSocket final : public Connection, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Stream stream, std::size_t max_message_bytes, ServiceShare service)
      : executor_(stream.get_executor()),
        stream_(std::move(stream)),
        deadline_(executor_),
        watch_(executor_),
        max_message_bytes_(max_message_bytes),
        service_(std::move(service)) {
    // Beast's own idle timeout would set a timer anew for every message.
    stream_.set_option(websocket::stream_base::timeout{handshake_time, websocket::stream_base::none(), false});
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view) { quiet_spells_ = 0; });
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // The limit is held here instead, so that the peer can be told why it is refused.
  }

  void accept(const Request& request, std::shared_ptr<PendingSlot> pending_slot) {
    pending_slot_ = std::move(pending_slot);
    pending_slot_->drop = [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->drop("too many others were also still to speak");
    };
    http::request<http::empty_body> message(http::verb::get, request.target, 11);
    for (const auto& [name, value] : request.headers) message.insert(name, value);
    drop_unless_soon("it sent no message in time");
    stream_.async_accept(message, [self = shared_from_this()](const error_code& error) { self->on_open(error); });
  }

  void dial(const Url& url) {
    drop_unless_soon("the server did not answer in time");
    stream_.next_layer().connect(url, [self = shared_from_this(), url](const error_code& failure) {
      if (failure) return self->drop(failure.message());
      self->stream_.async_handshake(url.authority(), url.target,
                                    [self](const error_code& error) { self->on_open(error); });
    });
  }

  void send(Message message) override { write_or_drop(outbox_.put(std::move(message))); }
  void send_shared(const SharedMessages& messages) override { write_or_drop(outbox_.put_shared(messages)); }

  std::optional<Message> receive() override { return inbox_.take(); }

  std::optional<Stop> stopped() const override {
    if (!has_stopped_) return std::nullopt;
    const std::scoped_lock lock(stop_mutex_);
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

  /// A level may come faster than a client takes it in, so a connection that was dialled waits for room.
  void hand_over() {
    const auto* bytes = static_cast<const std::uint8_t*>(incoming_.data().data());
    if (inbox_.put({bytes, incoming_.size()})) {
      incoming_.clear();
      announce();
      return read();
    }
    if (service_) return refuse("messages come faster than they are used");
    pause_.expires_after(std::chrono::milliseconds(2));
    pause_.async_wait([self = shared_from_this()](const error_code& error) {
      if (!error && !self->closed_) self->hand_over();
    });
  }

  /// Stops reading, and leaves it to the owner to say why and close.
  void refuse(std::string reason) {
    stop({true, std::move(reason)});
    announce();
  }

  void announce() {
    if (std::exchange(announced_, true)) return;
    pending_slot_.reset();
    if (!closing_) deadline_.cancel();
    if (service_) service_->on_connection(shared_from_this());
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
    const std::scoped_lock lock(stop_mutex_);
    if (!stop_) stop_ = std::move(stop);
    has_stopped_ = true;
  }

  // Shared with the owner's thread.
  std::atomic<bool> has_stopped_ = false;
  Inbox inbox_{max_mailbox_messages};
  Stream::executor_type executor_;
  Mailbox outbox_;
  mutable std::mutex stop_mutex_;
  std::optional<Stop> stop_;
  std::string peer_;

  websocket::stream<Stream, false> stream_;
  asio::steady_timer deadline_;
  asio::steady_timer watch_;
  asio::steady_timer pause_{executor_};
  std::size_t max_message_bytes_;
  ServiceShare service_;  ///< Null for a connection that was dialled.
  std::shared_ptr<PendingSlot> pending_slot_;
  boost::beast::flat_buffer incoming_;
  Message outgoing_;
  bool open_ = false;
  bool announced_ = false;
  bool writing_ = false;
  bool closing_ = false;
  bool closed_ = false;
  bool pinging_ = false;
  int quiet_spells_ = 0;
};

}  // namespace

void upgrade(Stream stream, const Request& request, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot) {
  const std::size_t max_message_bytes = service->max_message_bytes;
  std::make_shared<WebSocket>(std::move(stream), max_message_bytes, std::move(service))
      ->accept(request, std::move(pending_slot));
}

std::shared_ptr<Connection> dial(Loop& loop, const Url& url, std::size_t max_message_bytes,
                                 std::shared_ptr<TlsContext> tls) {
  auto connection =
      std::make_shared<WebSocket>(Stream(Stream::Socket(loop.context()), std::move(tls)), max_message_bytes, nullptr);
  connection->dial(url);
  return connection;
}

}  // namespace riposte::net
