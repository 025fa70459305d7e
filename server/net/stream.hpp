#pragma once

#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/connection.hpp"

namespace riposte::net {

/// A TCP socket, with or without TLS, as one type of Asio stream. So Beast is compiled once for both, and OpenSSL's
/// part once for all.
class Stream {
 public:
  /// Its executor is not the usual type-erased one, which every read and write would copy several times.
  using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
  using Ready = std::function<void(const boost::system::error_code&)>;
  using executor_type = Socket::executor_type;

  /// Without a context it is plain.
  Stream(Socket socket, std::shared_ptr<TlsContext> context);
  Stream(Stream&& other) noexcept;
  Stream& operator=(Stream&& other) = delete;
  ~Stream();

  executor_type get_executor() { return socket_->get_executor(); }
  Socket& next_layer() { return *socket_; }
  /// Whatever is under way then fails, and so does all that is tried later.
  void close();

  // The stream must stay where it is until `ready` has been called.

  /// As a server, it does any handshake.
  void accept(const Ready& ready);
  /// As a client, it finds the host, connects, and with TLS holds the certificate to the host's name.
  void connect(const Url& url, const Ready& ready);

  // For a user that goes on to read and write the socket itself. Nothing may be under way.

  bool is_secure() const { return tls_ != nullptr; }
  /// From now on, TLS is only these two functions. Each adds to `out`, and gives false if the session is over.
  void detach_tls();
  bool encrypt(Octets plain, Message& out);
  bool decrypt(Octets received, Message& out);

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return socket_->async_read_some(buffers, std::forward<Handler>(handler));
    boost::asio::mutable_buffer first;
    for (auto part = boost::asio::buffer_sequence_begin(buffers);
         first.size() == 0 && part != boost::asio::buffer_sequence_end(buffers); ++part)
      first = *part;
    read_secure(first, erased(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return socket_->async_write_some(buffers, std::forward<Handler>(handler));
    // Gathered, so that a frame's header and its payload go in one record.
    Message record(std::min(boost::asio::buffer_size(buffers), record_bytes));
    boost::asio::buffer_copy(boost::asio::buffer(record), buffers);
    write_secure(std::move(record), erased(std::forward<Handler>(handler)));
  }

 private:
  using Moved = std::function<void(const boost::system::error_code&, std::size_t)>;
  static constexpr std::size_t record_bytes = 16'384;
  struct Tls;

  /// Beast's handlers cannot be copied, as a std::function needs.
  template <class Handler>
  static Moved erased(Handler&& handler) {
    return [kept = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               const boost::system::error_code& error, std::size_t size) { (*kept)(error, size); };
  }

  void read_secure(boost::asio::mutable_buffer buffer, Moved done);
  void write_secure(Message record, Moved done);
  void shake_hands_with(const std::string& host, const Ready& ready);

  std::unique_ptr<Socket> socket_;
  std::unique_ptr<Tls> tls_;
  bool is_closed_ = false;
};

}  // namespace riposte::net
