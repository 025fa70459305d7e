#include "net/http/listener.hpp"

#include <map>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "net/endpoints.hpp"
#include "net/websocket/upgrade.hpp"

namespace riposte::net {
namespace {

namespace asio = boost::asio;

using asio::ip::tcp;
using boost::system::error_code;

/// How long accepting rests when the port is full or the system has no descriptor to give.
constexpr std::chrono::milliseconds accept_pause{50};

}  // namespace

class Listener::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  Acceptor(asio::io_context& context, const tcp::endpoint& endpoint, Service service)
      : acceptor_(context, endpoint),
        endpoint_(acceptor_.local_endpoint()),
        pause_(context),
        tls_(service.tls),
        service_(std::make_shared<const Service>(std::move(service))) {}

  const tcp::endpoint& endpoint() const { return endpoint_; }

  void set_tls(std::shared_ptr<TlsContext> tls) { tls_ = std::move(tls); }

  void accept() {
    if (!acceptor_.is_open()) return;
    if (static_cast<std::size_t>(service_.use_count()) > max_connections) return accept_later();
    acceptor_.async_accept([self = shared_from_this()](const error_code& error, Stream::Socket socket) {
      if (!self->acceptor_.is_open()) return;
      if (error) return self->accept_later();
      self->take(std::move(socket));
      self->accept();
    });
  }

  void close() {
    error_code ignored;
    acceptor_.close(ignored);
  }

 private:
  void take(Stream::Socket socket) {
    std::erase_if(pending_slots_, [](const std::weak_ptr<PendingSlot>& each) { return each.expired(); });
    if (pending_slots_.size() >= max_handshakes) make_room();
    error_code ignored;
    auto pending_slot = std::make_shared<PendingSlot>(PendingSlot{socket.remote_endpoint(ignored).address()});
    pending_slots_.push_back(pending_slot);
    serve_http(Stream(std::move(socket), tls_), service_, std::move(pending_slot));
  }

  void make_room() {
    std::vector<std::shared_ptr<PendingSlot>> held;
    std::map<asio::ip::address, int> counts;
    for (const std::weak_ptr<PendingSlot>& each : pending_slots_) {
      if (auto pending_slot = each.lock()) ++counts[held.emplace_back(std::move(pending_slot))->address];
    }
    const auto victim = std::ranges::max_element(held, {}, [&](const auto& each) { return counts[each->address]; });
    if (victim == held.end()) return;
    (*victim)->drop();
    held.erase(victim);
    pending_slots_.assign(held.begin(), held.end());
  }

  void accept_later() {
    pause_.expires_after(accept_pause);
    pause_.async_wait([self = shared_from_this()](const error_code&) { self->accept(); });
  }

  asio::basic_socket_acceptor<tcp, Stream::executor_type> acceptor_;
  tcp::endpoint endpoint_;
  asio::steady_timer pause_;
  std::vector<std::weak_ptr<PendingSlot>> pending_slots_;  ///< The oldest first.
  std::shared_ptr<TlsContext> tls_;
  ServiceShare service_;
};

Listener::~Listener() { acceptor_->close(); }

std::variant<std::unique_ptr<Listener>, std::string> Listener::open(Loop& loop, const std::string& address,
                                                                    std::uint16_t port, Service service) {
  asio::ip::address ip;
  try {
    ip = ip_of(address);
  } catch (const boost::system::system_error&) {
    return "it is not an IP address";
  }
  try {
    auto acceptor = std::make_shared<Acceptor>(loop.context(), tcp::endpoint(ip, port), std::move(service));
    acceptor->accept();
    return std::unique_ptr<Listener>(new Listener(std::move(acceptor)));
  } catch (const boost::system::system_error& failure) {
    return failure.code().message();
  }
}

void Listener::set_tls(std::shared_ptr<TlsContext> tls) { acceptor_->set_tls(std::move(tls)); }

std::uint16_t Listener::port() const { return acceptor_->endpoint().port(); }
bool Listener::is_loopback() const { return acceptor_->endpoint().address().is_loopback(); }

std::string Listener::authority() const {
  const asio::ip::address address = acceptor_->endpoint().address();
  return (address.is_v6() ? '[' + address.to_string() + ']' : address.to_string()) + ':' + std::to_string(port());
}

}  // namespace riposte::net
