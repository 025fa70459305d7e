// Joins by the installed SDK, and prints how that went. The arguments are the server's URL, and optionally a file of
// certificates to trust.

#include <iostream>

#include <riposte/client.hpp>

int main(int argc, char** argv) {
  using namespace riposte;
  using namespace std::chrono_literals;
  if (argc < 2) return 2;
  auto client = client::Client::connect(argv[1], {.udp = true}, {.trusted = argc > 2 ? argv[2] : ""});
  if (!client) {
    std::cout << client.error().message << '\n';
    return 0;
  }
  const client::Session& session = client->session();
  const auto has_walked = [&] { return session.own_unit() != nullptr && session.own_unit()->x > 256; };
  for (const auto end = std::chrono::steady_clock::now() + 60s; std::chrono::steady_clock::now() < end;) {
    client->wait(std::chrono::steady_clock::now() + 10ms);
    if (session.is_over()) {
      std::cout << "over: " << session.reason() << '\n';
      return 0;
    }
    if (!client->is_on_udp()) continue;
    client->send({.move_x = wire::full_move});
    if (client->picture().is_predicted && has_walked()) {
      std::cout << "walks, predicted, on UDP\n";
      return 0;
    }
  }
  return 1;
}
