#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/loop.hpp"
#include "net/mailbox.hpp"
#include "net/tls.hpp"

namespace riposte::net {

/// Why a connection delivers no more messages.
struct Stop {
  /// The peer broke a limit. The connection is still open, so it can be told before it is closed.
  bool misbehaved = false;
  std::string reason;
};

/// A WebSocket that carries binary messages. Its loop looks after it, and one other thread, its owner, may call all of
/// these. It must not outlive its loop.
class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  /// If the peer has stopped reading and the mailbox is full, the connection is dropped.
  virtual void send(Octets message) = 0;
  virtual void send_shared(const SharedMessages& messages) {
    for (const Message& message : *messages) send(message);
  }
  /// An owner that has ticks calls this on each, before it receives. A busy connection is then read by its owner, just
  /// in time, and wakes no other thread.
  virtual void poll() {}
  /// False if there is none. It uses the memory of `message` again.
  virtual bool receive_into(Message& message) = 0;
  std::optional<Message> receive() {
    Message message;
    return receive_into(message) ? std::optional(std::move(message)) : std::nullopt;
  }
  /// Once this is set, the messages that wait to be received are the last.
  virtual std::optional<Stop> stopped() const = 0;
  /// Sends what waits to be sent, then closes.
  virtual void close() = 0;
  /// The system's bytes for the other end's address and port, once a message has come.
  virtual std::string peer() const = 0;
};

struct Url {
  std::string host;
  std::string port;
  std::string target;
  bool is_secure = false;

  /// As in a Host header.
  std::string authority() const { return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + port; }
};

/// Reads `SCHEME://HOST[:PORT][/PATH]`, where an `s` may follow the scheme.
std::optional<Url> parse_url(std::string_view text, std::string_view scheme);

/// Returns at once. Messages can be sent straight away, and a failure to connect shows as a Stop.
std::shared_ptr<Connection> dial(Loop& loop, const Url& url, std::size_t max_message_bytes,
                                 std::shared_ptr<TlsContext> tls);

}  // namespace riposte::net
