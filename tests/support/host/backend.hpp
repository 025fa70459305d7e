#pragma once

#include <mutex>
#include <thread>

#include "support/tables.hpp"

namespace riposte::test {

/// A whole HTTP request that has a Content-Length, or nothing if the connection ends first.
std::string read_request(int connection);

/// A studio's backend on loopback, which answers every request with the same bytes.
class FakeBackend {
 public:
  explicit FakeBackend(std::string answer = "HTTP/1.1 204 No Content\r\n\r\n");
  FakeBackend(const FakeBackend&) = delete;
  FakeBackend& operator=(const FakeBackend&) = delete;
  ~FakeBackend();

  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }
  Lines requests() const;

 private:
  std::uint16_t port_ = 0;
  int listener_;
  mutable std::mutex mutex_;
  Lines requests_;
  std::thread thread_;
};

}  // namespace riposte::test
