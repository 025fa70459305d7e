#include "net/listener.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/upgrade.hpp"

namespace riposte::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

/// How long accepting rests when the port is full or the system has no descriptor to give.
constexpr std::chrono::milliseconds accept_pause{50};

/// One HTTP request and its response.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(tcp::socket socket, ServiceShare service)
      : socket_(std::move(socket)), deadline_(socket_.get_executor()), service_(std::move(service)) {}

  void start() {
    parser_.header_limit(max_header_bytes);
    parser_.body_limit(max_body_bytes);
    deadline_.expires_after(handshake_time);
    deadline_.async_wait([weak = weak_from_this()](const error_code& error) {
      error_code ignored;
      if (const auto self = weak.lock(); self && !error) self->socket_.close(ignored);
    });
    http::async_read(socket_, buffer_, parser_,
                     [self = shared_from_this()](const error_code& error, std::size_t) { self->on_read(error); });
  }

 private:
  void on_read(const error_code& error) {
    if (error == http::error::header_limit) return respond({431, "the request's header is too large\n"});
    if (error == http::error::body_limit) return respond({413, "the request's body is too large\n"});
    if (error == http::error::end_of_stream) return;
    if (error) return respond({400, "the request is not valid HTTP\n"});

    const auto& message = parser_.get();
    const bool head = message.method() == http::verb::head;
    Request request{
        head ? "GET" : std::string(message.method_string()), std::string(message.target()), {}, message.body()};
    for (const auto& field : message) request.headers.emplace_back(field.name_string(), field.value());
    if (service_->on_connection && request.path() == "/" && boost::beast::websocket::is_upgrade(message)) {
      return upgrade(std::move(socket_), request, std::move(service_));
    }
    respond(service_->on_request(request), head);
  }

  void respond(Response response, bool head = false) {
    response_.result(response.status);
    response_.set(http::field::content_type, response.content_type);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(false);
    response_.content_length(response.body.size());
    if (!head) response_.body() = std::move(response.body);
    http::async_write(socket_, response_, [self = shared_from_this()](const error_code&, std::size_t) {
      error_code ignored;
      self->socket_.shutdown(tcp::socket::shutdown_send, ignored);
      self->discard_rest();
    });
  }

  /// Closing with bytes unread would reset the connection, and could take the response with it.
  void discard_rest() {
    socket_.async_read_some(buffer_.prepare(1024), [self = shared_from_this()](const error_code& error, std::size_t) {
      if (!error) self->discard_rest();
    });
  }

  tcp::socket socket_;
  asio::steady_timer deadline_;
  ServiceShare service_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

class Listener::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  Acceptor(asio::io_context& context, const tcp::endpoint& endpoint, Service service)
      : acceptor_(context, endpoint),
        endpoint_(acceptor_.local_endpoint()),
        pause_(context),
        service_(std::make_shared<const Service>(std::move(service))) {}

  const tcp::endpoint& endpoint() const { return endpoint_; }

  void accept() {
    if (!acceptor_.is_open()) return;
    if (static_cast<std::size_t>(service_.use_count()) > max_connections) return accept_later();
    acceptor_.async_accept([self = shared_from_this()](const error_code& error, tcp::socket socket) {
      if (!self->acceptor_.is_open()) return;
      if (error) return self->accept_later();
      std::make_shared<Exchange>(std::move(socket), self->service_)->start();
      self->accept();
    });
  }

  void close() {
    error_code ignored;
    acceptor_.close(ignored);
  }

 private:
  void accept_later() {
    pause_.expires_after(accept_pause);
    pause_.async_wait([self = shared_from_this()](const error_code&) { self->accept(); });
  }

  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  asio::steady_timer pause_;
  ServiceShare service_;
};

Listener::~Listener() { acceptor_->close(); }

std::variant<std::unique_ptr<Listener>, std::string> Listener::open(Loop& loop, const std::string& address,
                                                                    std::uint16_t port, Service service) {
  error_code error;
  const asio::ip::address ip = asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error);
  if (error) return "it is not an IP address";
  try {
    auto acceptor = std::make_shared<Acceptor>(loop.context(), tcp::endpoint(ip, port), std::move(service));
    acceptor->accept();
    return std::unique_ptr<Listener>(new Listener(std::move(acceptor)));
  } catch (const boost::system::system_error& failure) {
    return failure.code().message();
  }
}

std::uint16_t Listener::port() const { return acceptor_->endpoint().port(); }
bool Listener::is_loopback() const { return acceptor_->endpoint().address().is_loopback(); }

std::string Listener::authority() const {
  const asio::ip::address address = acceptor_->endpoint().address();
  return (address.is_v6() ? '[' + address.to_string() + ']' : address.to_string()) + ':' + std::to_string(port());
}

}  // namespace riposte::net
