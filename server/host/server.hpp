#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "host/retention.hpp"
#include "pack/pack.hpp"
#include "sim/limits.hpp"

namespace riposte::host {

struct Options {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 7777;  ///< 0 picks a free one.
  std::string admin_bind = "127.0.0.1";
  std::uint16_t admin_port = 7778;
  std::filesystem::path data = "riposte-data";
  int tick_rate = sim::default_tick_rate;
  /// Unset: on only if the game port is bound to loopback, since the practice match admits anyone.
  std::optional<bool> practice;
  std::string arena;  ///< The practice match's, by id. Empty: the open floor.
  std::string mode;   ///< Likewise. Empty: none.
  Retention retention;
  bool log_json = false;
};

/// The whole server. Sockets are served on the thread that calls `run`; the match and the disk have a thread each.
class Server {
 public:
  /// Binds both ports and takes the data folder. From here on, SIGINT and SIGTERM mean `stop`.
  static Result<std::unique_ptr<Server>> open(const Options& options, pack::Pack pack);

  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  std::uint16_t port() const;
  std::uint16_t admin_port() const;

  /// Serves until it is stopped. When it returns, every recording is closed and the data folder is free.
  void run();

  /// From any thread.
  void stop();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace riposte::host
