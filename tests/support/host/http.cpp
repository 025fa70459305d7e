#include "support/host/http.hpp"

#include "core/ensure.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test {

Answer request(std::uint16_t port, const std::string& method_and_target, const std::string& body,
               const std::string& headers) {
  const RawSocket socket(port);
  socket.send(method_and_target + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + std::to_string(body.size()) +
              "\r\n" + headers + "\r\n" + body);
  std::string whole;
  for (std::string part; !(part = socket.read(1 << 16)).empty();) whole += part;
  const std::size_t split = whole.find("\r\n\r\n");
  ensure(split != std::string::npos, "the server answers");
  return {std::stoi(whole.substr(whole.find(' '))), whole.substr(0, split), whole.substr(split + 4)};
}

double metric(std::uint16_t port, const std::string& name) {
  const std::string text = request(port, "GET /metrics").body;
  const std::size_t at = text.find('\n' + name + ' ');
  if (at == std::string::npos) throw std::runtime_error("there is no metric " + name);
  return std::stod(text.substr(at + name.size() + 2));
}

}  // namespace riposte::test
