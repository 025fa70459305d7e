#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::test {

/// A blocking TCP connection to a port on loopback, for saying what the client library never would.
class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port);
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket();

  void send(std::string_view bytes) const;
  /// Up to `count` bytes: fewer only if the connection ends.
  std::string read(std::size_t count) const;
  /// Whether bytes, or the end, come within `time`.
  bool hears_within(std::chrono::milliseconds time) const;

  /// Does the WebSocket handshake, and gives the response's header.
  std::string upgrade() const;
  void send_frame(int opcode, std::string_view payload) const;
  struct Frame {
    int opcode = 0;
    std::string payload;
  };
  /// For a frame of under 64 KiB.
  Frame read_frame() const;

 private:
  int descriptor_;
};

/// A masked WebSocket frame of under 64 KiB.
std::string client_frame(int opcode, std::string_view payload, bool is_last = true);

struct FramesRead {
  std::vector<std::string> frames;  ///< Each is its opcode, a space and its payload.
  std::string fault;

  friend bool operator==(const FramesRead&, const FramesRead&) = default;
};

/// What a server makes of the bytes of some reads.
FramesRead frames_read(const std::vector<std::string>& reads, std::size_t limit);

/// The whole response.
std::string http(std::uint16_t port, const std::string& method_and_target);

}  // namespace riposte::test
