#include "support/host/raw_socket.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/ensure.hpp"
#include "net/websocket/frames.hpp"

namespace riposte::test {

RawSocket::RawSocket(std::uint16_t port) : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{.tv_sec = 60};  // Only so that a broken server fails a test rather than hang it.
  setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  ensure(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0, "the port is open");
}

RawSocket::~RawSocket() { close(descriptor_); }

void RawSocket::send(std::string_view bytes) const {
  ensure(::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes), "the bytes are sent");
}

std::string RawSocket::read(std::size_t count) const {
  std::string bytes(count, '\0');
  // libFuzzer keeps time with a signal.
  const ssize_t got = count == 0 ? 0 : TEMP_FAILURE_RETRY(recv(descriptor_, bytes.data(), count, MSG_WAITALL));
  ensure(got >= 0, "the server answers or closes");
  bytes.resize(static_cast<std::size_t>(got));
  return bytes;
}

bool RawSocket::hears_within(std::chrono::milliseconds time) const {
  pollfd watched{descriptor_, POLLIN};
  return poll(&watched, 1, static_cast<int>(time.count())) > 0;
}

std::string RawSocket::upgrade() const {
  send(
      "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nCookie: " +
      std::string(4000, 'c') + "\r\n\r\n");
  std::string header;
  while (!header.ends_with("\r\n\r\n")) header += read(1).at(0);
  return header;
}

std::string client_frame(int opcode, std::string_view payload, bool is_last) {
  constexpr std::string_view mask = "mask";
  std::string frame{static_cast<char>((is_last ? 0x80 : 0) | opcode)};
  if (payload.size() < 126) {
    frame += static_cast<char>(0x80 | payload.size());
  } else {
    frame += {'\xFE', static_cast<char>(payload.size() >> 8), static_cast<char>(payload.size())};
  }
  frame += mask;
  for (std::size_t i = 0; i < payload.size(); ++i) frame += static_cast<char>(payload[i] ^ mask[i % mask.size()]);
  return frame;
}

void RawSocket::send_frame(int opcode, std::string_view payload) const { send(client_frame(opcode, payload)); }

RawSocket::Frame RawSocket::read_frame() const {
  const auto byte = [&] { return std::size_t{static_cast<std::uint8_t>(read(1).at(0))}; };
  const auto opcode = static_cast<int>(byte() & 15);
  std::size_t size = byte();
  if (size == 126) {
    size = byte() << 8;
    size |= byte();
  }
  return {opcode, read(size)};
}

FramesRead frames_read(const std::vector<std::string>& reads, std::size_t limit) {
  net::FrameReader reader(limit);
  std::vector<std::string> read;
  for (const std::string& bytes : reads) {
    reader.add({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    while (const auto frame = reader.next()) {
      ensure(frame->payload.size() <= limit, "no message is over the limit");
      read.push_back(std::to_string(static_cast<int>(frame->opcode)) + ' ' +
                     std::string(frame->payload.begin(), frame->payload.end()));
    }
  }
  return {read, reader.fault()};
}

std::string http(std::uint16_t port, const std::string& method_and_target) {
  const RawSocket socket(port);
  socket.send(method_and_target + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
  return socket.read(1 << 16);
}

}  // namespace riposte::test
