#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "net/udp/paths.hpp"

namespace riposte::net {

/// A server's end of one client's UDP path. Any thread may use it. Its packets are dropped once it is gone.
class UdpChannel {
 public:
  UdpChannel() = default;
  UdpChannel(const UdpChannel&) = delete;
  UdpChannel& operator=(const UdpChannel&) = delete;
  virtual ~UdpChannel() = default;

  virtual std::uint64_t id() const = 0;
  virtual const Key& key() const = 0;
  /// False, and nothing is sent, if the client has no proven address.
  virtual bool send(Octets message) = 0;
  /// Reads the socket that its packets come to, unless that has just been done. Its owner calls this on each tick,
  /// before it receives, so that no packet has to wake a thread.
  virtual void poll(Clock::time_point /*now*/) {}
  /// False if there is none. It uses the memory of `message` again.
  virtual bool receive_into(Message& message) = 0;
};

/// A server's UDP port: a socket for each worker, to which the system steers the packets of that worker's clients. The
/// loop reads them only as often as it must to keep them from filling. Its channels must not outlive the loop.
class UdpPort {
 public:
  UdpPort(const UdpPort&) = delete;
  UdpPort& operator=(const UdpPort&) = delete;
  ~UdpPort();

  /// The port, or why it cannot be had. `on_drop` is called, on any thread, for each packet that is not a client's, or
  /// has no room.
  static std::variant<std::unique_ptr<UdpPort>, std::string> open(Loop& loop, const std::string& address,
                                                                  std::uint16_t port, std::size_t workers,
                                                                  std::function<void()> on_drop);

  /// With a fresh id and key. `worker` is the one that is expected to poll it, but any may.
  std::shared_ptr<UdpChannel> add_channel(std::size_t worker);

 private:
  class Hub;
  class Channel;
  explicit UdpPort(std::shared_ptr<Hub> hub) : hub_(std::move(hub)) {}

  std::shared_ptr<Hub> hub_;
};

/// A client's socket. Its loop wakes when a packet arrives.
class UdpSocket {
 public:
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  /// Null if the system will not give one.
  static std::unique_ptr<UdpSocket> open(Loop& loop, const Address& server);

  /// Sends to another port, unless that is 0, and to another host, unless that is empty. Packets are lost until the
  /// host has been found.
  void redirect(const std::string& host, std::uint16_t port);

  void send(Octets packet);
  /// It never waits.
  std::optional<Message> receive();

 private:
  struct State;
  explicit UdpSocket(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace riposte::net
