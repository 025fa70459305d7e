#pragma once

#include <mutex>

#include "host/options.hpp"
#include "net/http/listener.hpp"

namespace riposte::host {

/// Whether only this machine can reach the game port. Through a proxy, anyone can reach a port on loopback.
bool is_local_only(const Options& options, const net::Listener& game);

/// How others reach this server. Any thread may use it.
class PublicAddress {
 public:
  struct Udp {
    std::string host;
    std::uint16_t port = 0;
  };

  /// Refuses an option that is no such address.
  static Result<> check(const Options& options);

  /// A URL that the options leave out is the listener's own, if that is one that others can use.
  void start(const Options& options, const net::Listener& game, const net::Listener& admin);
  /// With what Agones gives for `{address}` and `{port}`. Until then, an address that has either is empty.
  void fill(const std::string& address, const std::string& port);

  std::string url() const { return filled(url_); }
  std::string admin_url() const { return filled(admin_url_); }
  Udp udp() const;

 private:
  std::string filled(const std::string& pattern) const;

  std::string url_;
  std::string admin_url_;
  std::string udp_;
  mutable std::mutex mutex_;
  std::string address_;
  std::string port_;
};

}  // namespace riposte::host
