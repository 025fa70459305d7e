#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "net/endpoints.hpp"
#include "net/udp/udp.hpp"

// A client's end of UDP. Unlike the server's, it uses only what every system has.

namespace riposte::net {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;

/// It is not connected: a proxy may answer from another address, and the seal says who it is.
struct UdpSocket::State {
  State(Loop& loop, const Address& address)
      : socket(loop.context()), resolver(loop.context()), server(endpoint_of<udp>(address)) {}

  bool open() {
    error_code error;
    socket.close(error);
    socket.open(server.protocol(), error);
    if (!error) socket.non_blocking(true, error);
    return !error;
  }

  udp::socket socket;
  udp::resolver resolver;
  udp::endpoint server;
  bool is_watched = false;
};

UdpSocket::~UdpSocket() {
  error_code ignored;
  state_->socket.close(ignored);
}

std::unique_ptr<UdpSocket> UdpSocket::open(Loop& loop, const Address& server) {
  auto state = std::make_shared<State>(loop, server);
  return state->open() ? std::unique_ptr<UdpSocket>(new UdpSocket(std::move(state))) : nullptr;
}

void UdpSocket::redirect(const std::string& host, std::uint16_t port) {
  if (port != 0) state_->server.port(port);
  if (host.empty()) return;
  error_code ignored;
  state_->socket.close(ignored);
  state_->resolver.async_resolve(
      host, "", [weak = std::weak_ptr(state_)](const error_code& error, const udp::resolver::results_type& found) {
        const std::shared_ptr<State> state = weak.lock();
        if (!state || error || found.empty()) return;
        // The kind of address that has reached the server once is the likelier to do so again.
        const auto like = std::find_if(found.begin(), found.end(), [&](const auto& each) {
          return each.endpoint().protocol() == state->server.protocol();
        });
        state->server.address((like == found.end() ? found.begin() : like)->endpoint().address());
        state->open();
      });
}

void UdpSocket::send(Octets packet) {
  error_code lost;
  state_->socket.send_to(asio::buffer(packet.data(), packet.size()), state_->server, 0, lost);
}

std::optional<Message> UdpSocket::receive() {
  if (!state_->socket.is_open()) return std::nullopt;
  // One byte more than a packet may have, to tell one that is too long.
  std::array<std::uint8_t, max_packet_bytes + 1> buffer;
  udp::endpoint from;
  error_code error;
  const std::size_t size = state_->socket.receive_from(asio::buffer(buffer), from, 0, error);
  if (!error) return Message(buffer.data(), buffer.data() + size);
  if (!std::exchange(state_->is_watched, true))
    state_->socket.async_wait(udp::socket::wait_read,
                              [state = state_](const error_code&) { state->is_watched = false; });
  return std::nullopt;
}

}  // namespace riposte::net
