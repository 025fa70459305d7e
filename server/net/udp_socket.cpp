#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "net/endpoints.hpp"
#include "net/udp.hpp"

// A client's end of UDP. Unlike the server's, it uses only what every system has.

namespace riposte::net {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;

/// It is not connected: a proxy may answer from another address, and the seal says who it is.
struct UdpSocket::State {
  State(Loop& loop, const Address& address) : socket(loop.context()), server(endpoint_of<udp>(address)) {}

  udp::socket socket;
  udp::endpoint server;
  bool is_watched = false;
};

UdpSocket::~UdpSocket() {
  error_code ignored;
  state_->socket.close(ignored);
}

std::unique_ptr<UdpSocket> UdpSocket::open(Loop& loop, const Address& server) {
  auto state = std::make_shared<State>(loop, server);
  error_code error;
  state->socket.open(state->server.protocol(), error);
  if (!error) state->socket.non_blocking(true, error);
  return error ? nullptr : std::unique_ptr<UdpSocket>(new UdpSocket(std::move(state)));
}

void UdpSocket::send(Octets packet) {
  error_code lost;
  state_->socket.send_to(asio::buffer(packet.data(), packet.size()), state_->server, 0, lost);
}

std::optional<Message> UdpSocket::receive() {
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
