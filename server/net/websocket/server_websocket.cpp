#include <atomic>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <openssl/sha.h>
#include <sodium.h>

#include "net/endpoints.hpp"
#include "net/inbox.hpp"
#include "net/websocket/frames.hpp"
#include "net/websocket/upgrade.hpp"

// A server's end of a WebSocket. Its owner writes to the socket directly, and reads it too while it is busy. The loop
// does what would make the owner wait: it writes what is long or does not fit, reads a quiet socket, and closes.

namespace riposte::net {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr std::size_t bytes_per_read = std::size_t{16} << 10;
/// Its owner reads no more than this in a tick. If as much waits, it is a flood or a backlog, and the loop takes over.
constexpr std::size_t bytes_per_poll = std::size_t{2} << 10;
/// A longer message is left to the loop, and the loop lets go of the lock after writing about this much.
constexpr std::size_t bytes_per_write = std::size_t{64} << 10;

/// Its owner takes over the reading once this many polls have found a message, and gives it back when this many in a
/// row have not. So a client that plays over UDP costs no call to the system here.
constexpr int busy_polls = 4;
constexpr int quiet_polls = 30;

constexpr const char* closed_by_peer = "the connection was closed";
constexpr std::array<std::uint8_t, 2> normal_closure{0x03, 0xE8};

std::string answer_to_upgrade(std::string_view key) {
  const std::string salted = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<std::uint8_t, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const std::uint8_t*>(salted.data()), salted.size(), digest.data());
  std::array<char, sodium_base64_ENCODED_LEN(SHA_DIGEST_LENGTH, sodium_base64_VARIANT_ORIGINAL)> proof{};
  sodium_bin2base64(proof.data(), proof.size(), digest.data(), digest.size(), sodium_base64_VARIANT_ORIGINAL);
  return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: " +
         std::string(proof.data()) + "\r\n\r\n";
}

class ServerWebSocket final : public Connection, public std::enable_shared_from_this<ServerWebSocket> {
 public:
  ServerWebSocket(Stream stream, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot)
      : frames_(service->max_message_bytes),
        stream_(std::move(stream)),
        executor_(stream_.get_executor()),
        service_(std::move(service)),
        pending_slot_(std::move(pending_slot)) {
    error_code ignored;
    descriptor_ = socket().native_handle();
    peer_ = socket().remote_endpoint(ignored);
    stream_.detach_tls();
  }
  ServerWebSocket(const ServerWebSocket&) = delete;
  ServerWebSocket& operator=(const ServerWebSocket&) = delete;
  ~ServerWebSocket() override { close_socket(); }

  void accept(const Request& request) {
    pending_slot_->drop = [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->drop_now("too many others were also still to speak");
    };
    drop_unless_soon("it sent no message in time");
    watch();
    const std::string answer = answer_to_upgrade(request.header("sec-websocket-key"));
    const std::scoped_lock lock(mutex_);
    write({reinterpret_cast<const std::uint8_t*>(answer.data()), answer.size()});
    call_loop();
  }

  void send(Octets message) override {
    const std::scoped_lock lock(mutex_);
    if (stage_ != Stage::open) return;
    if (!is_backed_up() && message.size() <= bytes_per_write) return write_frame(Opcode::binary, message);
    note_queued(outbox_.put({message.begin(), message.end()}));
  }

  void send_shared(const SharedMessages& messages) override {
    const std::scoped_lock lock(mutex_);
    if (stage_ == Stage::open) note_queued(outbox_.put_shared(messages));
  }

  void poll() override {
    if (is_polled_) {
      const std::scoped_lock lock(mutex_);
      if (read(bytes_per_poll) == bytes_per_poll) busy_polls_ = 0;
    }
    const bool has_heard = !inbox_.is_empty();
    quiet_polls_ = has_heard ? 0 : std::min(quiet_polls_ + 1, quiet_polls);
    busy_polls_ = quiet_polls_ == quiet_polls ? 0 : std::min(busy_polls_ + (has_heard ? 1 : 0), busy_polls);
    if (is_polled_ == (busy_polls_ == busy_polls)) return;
    const std::scoped_lock lock(mutex_);
    is_polled_ = !is_polled_;
    call_loop();
  }

  bool receive_into(Message& message) override {
    if (inbox_.is_empty()) return false;
    const std::scoped_lock lock(mutex_);
    return inbox_.take(message);
  }

  std::optional<Stop> stopped() const override {
    if (!has_stopped_) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    return stop_;
  }

  void close() override {
    const std::scoped_lock lock(mutex_);
    begin_closing();
  }

  std::string peer() const override { return address_of(peer_); }

 private:
  enum class Stage : std::uint8_t {
    open,
    closing,  ///< What waits is still to be sent, and then a close frame.
    closed,   ///< That frame is on its way, and the peer is to hang up.
    dropped,
  };

  // With the lock held, on any thread.

  bool is_backed_up() const { return has_queued_ || !unsent_.empty(); }

  /// The peer is told why before it is closed, and whatever else it sends is passed over.
  bool is_refused() const { return has_stopped_ && stop_.misbehaved; }

  void stop(Stop stop) {
    if (!has_stopped_) stop_ = std::move(stop);
    has_stopped_ = true;
  }

  void drop(std::string reason) {
    stop({false, std::move(reason)});
    stage_ = Stage::dropped;
    call_loop();
  }

  void begin_closing() {
    if (stage_ != Stage::open) return;
    stage_ = Stage::closing;
    call_loop();
  }

  void note_queued(bool had_room) {
    if (!had_room) return drop("it stopped reading");
    if (!std::exchange(has_queued_, true)) call_loop();
  }

  void call_loop() {
    if (!std::exchange(has_called_loop_, true))
      asio::post(executor_, [self = shared_from_this()] { self->tend(true); });
  }

  /// Whether the last call to the system only had to wait. If it failed, the connection is dropped.
  bool must_wait() {
    const int error = errno;
    if (error == EAGAIN || error == EINTR) return true;
    drop(std::generic_category().message(error));
    return false;
  }

  /// Gives how many bytes the system took.
  std::size_t write_some(Octets bytes) {
    const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) return static_cast<std::size_t>(sent);
    return must_wait() ? 0 : bytes.size();
  }

  void write(Octets bytes) {
    if (stream_.is_secure()) {
      thread_local Message encrypted;
      encrypted.clear();
      if (!stream_.encrypt(bytes, encrypted)) return drop(closed_by_peer);
      bytes = encrypted;
    }
    if (unsent_.empty()) bytes = bytes.subspan(write_some(bytes));
    if (bytes.empty()) return;
    unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
    call_loop();
  }

  void write_frame(Opcode opcode, Octets payload) {
    thread_local Message frame;
    frame.clear();
    append_frame(opcode, payload, frame);
    write(frame);
  }

  /// Gives how many bytes there were.
  std::size_t read(std::size_t most) {
    if (stage_ == Stage::dropped) return 0;
    std::array<std::uint8_t, bytes_per_read> buffer;
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it does not wait.
    const ssize_t size = ::recv(descriptor_, buffer.data(), most, MSG_DONTWAIT);
    if (size == 0) drop(closed_by_peer);
    if (size < 0) must_wait();
    if (size <= 0) return 0;
    quiet_spells_ = 0;
    if (!has_stopped_) take({buffer.data(), static_cast<std::size_t>(size)});
    return static_cast<std::size_t>(size);
  }

  void take(Octets bytes) {
    bool goes_on = true;
    if (stream_.is_secure()) {
      thread_local Message plain;
      plain.clear();
      goes_on = stream_.decrypt(bytes, plain);
      bytes = plain;
    }
    frames_.add(bytes);
    // Of the pings that come together, RFC 6455 asks for an answer only to the last.
    std::optional<Message> ping;
    while (const std::optional<FrameReader::Frame> frame = has_stopped_ ? std::nullopt : frames_.next()) {
      if (frame->opcode == Opcode::ping) ping.emplace(frame->payload.begin(), frame->payload.end());
      take_frame(*frame);
    }
    if (ping && stage_ == Stage::open && unsent_.size() < bytes_per_write) write_frame(Opcode::pong, *ping);
    if (!frames_.fault().empty()) stop({true, frames_.fault()});
    if (!goes_on) drop(closed_by_peer);
  }

  void take_frame(const FrameReader::Frame& frame) {
    if (frame.opcode == Opcode::close) {
      stop({false, closed_by_peer});
      has_queued_ = false;
      begin_closing();
      call_loop();
    } else if (stage_ == Stage::open && frame.opcode == Opcode::binary && !inbox_.put(frame.payload)) {
      stop({true, "messages come faster than they are used"});
    }
  }

  // With the lock held, on the loop.

  Stream::Socket& socket() { return stream_.next_layer(); }

  void close_socket() {
    if (!socket().is_open() && descriptor_ >= 0) ::close(descriptor_);
    stream_.close();
    descriptor_ = -1;
  }

  void write_backlog() {
    if (!unsent_.empty()) first_unsent_ += write_some(Octets(unsent_).subspan(first_unsent_));
    if (first_unsent_ < unsent_.size()) return;
    unsent_ = Message();
    first_unsent_ = 0;
    for (std::size_t written = 0; has_queued_ && unsent_.empty() && written < bytes_per_write;) {
      const std::optional<Message> next = outbox_.take();
      has_queued_ = next.has_value();
      if (!next) break;
      write_frame(Opcode::binary, *next);
      written += next->size();
    }
  }

  void go_on_closing() {
    if (!std::exchange(has_closing_deadline_, true)) drop_unless_soon("it did not close in time");
    if (stage_ == Stage::closing && !is_backed_up()) {
      stage_ = Stage::closed;
      write_frame(Opcode::close, normal_closure);
    }
    // The rest is read until the peer hangs up, since closing with bytes unread could take the last message with it.
    if (stage_ == Stage::closed && has_stopped_ && unsent_.empty()) ::shutdown(descriptor_, SHUT_WR);
  }

  void await(Stream::Socket::wait_type what, bool& is_awaited) {
    if (std::exchange(is_awaited, true)) return;
    socket().async_wait(what, [self = shared_from_this(), what, &is_awaited](const error_code& error) {
      is_awaited = false;
      if (!error && what == Stream::Socket::wait_read) self->read_now();
      self->tend(false);
    });
  }

  /// The loop wakes for every packet on a socket that it has, whether or not it waits for one. So it lets go of a
  /// socket that it has nothing to do with.
  void await_socket() {
    const bool reads = stage_ != Stage::open || (!is_polled_ && !is_refused());
    error_code error;
    if (!reads && !is_backed_up()) {
      if (socket().is_open()) socket().release(error);
      return;
    }
    if (!socket().is_open()) socket().assign(peer_.protocol(), descriptor_, error);
    if (error) return drop(error.message());
    if (reads) await(Stream::Socket::wait_read, awaits_reading_);
    if (is_backed_up()) await(Stream::Socket::wait_write, awaits_writing_);
  }

  // On the loop, with no lock.

  /// Does whatever the loop has to do for it now.
  void tend(bool was_called) {
    const std::scoped_lock lock(mutex_);
    if (was_called) has_called_loop_ = false;
    if (stage_ != Stage::dropped) write_backlog();
    if (stage_ == Stage::closing || stage_ == Stage::closed) go_on_closing();
    if (stage_ != Stage::dropped) return await_socket();
    deadline_.cancel();
    watch_.cancel();
    close_socket();
  }

  void read_now() {
    std::unique_lock lock(mutex_);
    read(bytes_per_read);
    if (!pending_slot_ || (inbox_.is_empty() && !is_refused())) return;
    pending_slot_.reset();
    if (!has_closing_deadline_) deadline_.cancel();
    lock.unlock();
    service_->on_connection(shared_from_this());
  }

  void drop_now(const char* reason) {
    std::unique_lock lock(mutex_);
    drop(reason);
    lock.unlock();
    tend(false);
  }

  void drop_unless_soon(const char* reason) {
    deadline_.expires_after(handshake_time);
    deadline_.async_wait([self = shared_from_this(), reason](const error_code& error) {
      if (!error) self->drop_now(reason);
    });
  }

  /// A peer that has been quiet for a third of `idle_time` is pinged, and one that stays so for all of it is dropped.
  void watch() {
    constexpr int spells = 3;
    watch_.expires_after(idle_time / spells);
    watch_.async_wait([self = shared_from_this()](const error_code& error) {
      if (error) return;
      // Its owner may be in a long tick.
      self->read_now();
      const std::scoped_lock lock(self->mutex_);
      if (self->stage_ == Stage::dropped) return;
      if (self->quiet_spells_ == spells) return self->drop("it answered no ping");
      if (++self->quiet_spells_ > 1 && self->stage_ == Stage::open) self->write_frame(Opcode::ping, {});
      self->watch();
    });
  }

  // What a tick reads comes first.
  std::atomic<bool> has_stopped_ = false;
  bool is_polled_ = false;  ///< Only its owner changes it, with the lock held.
  int busy_polls_ = 0;
  int quiet_polls_ = 0;
  Inbox inbox_{max_mailbox_messages};
  mutable std::mutex mutex_;  ///< For the inbox and all that follows, but for what only the loop touches.
  Stage stage_ = Stage::open;
  bool has_queued_ = false;  ///< `outbox_` may have messages.
  bool has_called_loop_ = false;
  int descriptor_ = -1;
  int quiet_spells_ = 0;
  Message unsent_;  ///< From `first_unsent_`: whole frames, or the end of one, as they go on the wire.
  FrameReader frames_;
  Stream stream_;
  std::size_t first_unsent_ = 0;
  Mailbox outbox_;
  Stop stop_;

  Stream::executor_type executor_;
  asio::ip::tcp::endpoint peer_;
  asio::steady_timer deadline_{executor_};
  asio::steady_timer watch_{executor_};
  ServiceShare service_;
  std::shared_ptr<PendingSlot> pending_slot_;  ///< Until its service has been told of it.
  bool has_closing_deadline_ = false;
  bool awaits_reading_ = false;
  bool awaits_writing_ = false;
};

}  // namespace

std::optional<Response> refusal_of_upgrade(const Request& request) {
  if (request.header("sec-websocket-key").empty()) return Response{400, "the request has no Sec-WebSocket-Key\n"};
  if (request.header("sec-websocket-version") == "13") return std::nullopt;
  return Response{.status = 426,
                  .body = "only version 13 of WebSocket is spoken here\n",
                  .headers = {{"Sec-WebSocket-Version", "13"}}};
}

void upgrade(Stream stream, const Request& request, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot) {
  std::make_shared<ServerWebSocket>(std::move(stream), std::move(service), std::move(pending_slot))->accept(request);
}

}  // namespace riposte::net
