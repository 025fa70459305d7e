#include "support/host/backend.hpp"

#include <array>

#include <sys/socket.h>
#include <unistd.h>

#include "core/ensure.hpp"
#include "support/host/ports.hpp"

namespace riposte::test {

std::string read_request(int connection) {
  constexpr std::string_view length = "Content-Length: ";
  std::string text;
  std::array<char, 4096> part{};
  for (ssize_t got = 0; (got = recv(connection, part.data(), part.size(), 0)) > 0;) {
    text.append(part.data(), static_cast<std::size_t>(got));
    const std::size_t split = text.find("\r\n\r\n");
    if (split == std::string::npos) continue;
    const std::size_t stated = text.find(length);
    if (stated > split || text.size() - split - 4 >= std::stoul(text.substr(stated + length.size()))) return text;
  }
  return "";
}

FakeBackend::FakeBackend(std::string answer) : listener_(bind_free_port(port_)) {
  ensure(listen(listener_, SOMAXCONN) == 0, "the backend listens");
  thread_ = std::thread([this, answer = std::move(answer)] {
    for (int connection = 0; (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
         close(connection)) {
      std::string request = read_request(connection);
      const std::scoped_lock lock(mutex_);
      requests_.push_back(std::move(request));
      send(connection, answer.data(), answer.size(), MSG_NOSIGNAL);
    }
  });
}

FakeBackend::~FakeBackend() {
  shutdown(listener_, SHUT_RDWR);
  thread_.join();
  close(listener_);
}

Lines FakeBackend::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

}  // namespace riposte::test
