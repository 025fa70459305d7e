#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "net/connection.hpp"
#include "net/http/body_file.hpp"

namespace riposte::net {

using Headers = std::vector<std::pair<std::string, std::string>>;

/// Percent-decoded values, by name. Of two with one name, the first counts.
using Query = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  std::string target;  ///< The path, and any query.
  Headers headers;
  std::string body;
  std::shared_ptr<BodyFile> body_file;  ///< In place of `body`, if its service asked for that.

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
  /// Nothing if the target is not a valid path and query.
  std::optional<Query> query() const;
  /// `name` is in lower case. Empty if there is none.
  std::string_view header(std::string_view name) const;
};

struct Response {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  Headers headers;
  // The body may go on with a part of a file, and then a tail.
  std::filesystem::path file;
  std::uint64_t file_from = 0;
  std::uint64_t file_to = 0;
  std::string tail;
  /// If set, the body has no known length. Each time that all so far has been written, this is asked for more. It may
  /// answer later, and from any thread, and it ends the body with empty text.
  std::function<void(std::function<void(std::string)>)> more;
};

/// Sends the response. It may be called later, and from any thread, but not once its loop is gone.
using Respond = std::function<void(Response)>;

/// What a service allows of one request's body.
struct BodyLimit {
  std::size_t bytes = max_body_bytes;
  std::filesystem::path folder;  ///< If given, the body goes to a file there.
};

/// What a port does. All are called on the listener's loop.
struct Service {
  /// HEAD arrives as GET, and its response loses its body.
  std::function<void(Request, Respond)> on_request;
  /// Called once a WebSocket on `/` has a message to receive, or has misbehaved. Left empty, there are none.
  std::function<void(std::shared_ptr<Connection>)> on_connection;
  std::size_t max_message_bytes = 0;
  /// If given, it sees each request before its body is read, and gives its limit, or a refusal.
  std::function<std::variant<BodyLimit, Response>(const Request&)> vet;
  std::shared_ptr<TlsContext> tls;
};

/// Serves HTTP and WebSocket on a port until it is destroyed. Connections that it accepted live on.
class Listener {
 public:
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// The listener, or why the port cannot be had. Port 0 picks a free one.
  static std::variant<std::unique_ptr<Listener>, std::string> open(Loop& loop, const std::string& address,
                                                                   std::uint16_t port, Service service);

  /// For the connections that come after. Call it on its loop.
  void set_tls(std::shared_ptr<TlsContext> tls);

  std::uint16_t port() const;
  bool is_loopback() const;
  /// `HOST:PORT`, as in a URL.
  std::string authority() const;

 private:
  class Acceptor;
  explicit Listener(std::shared_ptr<Acceptor> acceptor) : acceptor_(std::move(acceptor)) {}

  std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace riposte::net
