#include "client/client.hpp"

#include "core/text.hpp"
#include "net/connection.hpp"

namespace riposte::client {

struct Client::Link {
  net::Loop loop;
  std::shared_ptr<net::Connection> connection;

  void send(Bytes message) {
    connection->send(std::move(message));
    loop.poll();
  }
};

Client::Client(std::unique_ptr<Link> link) : link_(std::move(link)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

Result<Client> Client::connect(std::string_view url, const wire::Join& join) {
  const auto address = net::parse_url(url);
  if (!address) return Error{in_quotes(url) + " is not a URL such as ws://127.0.0.1:7777"};
  auto link = std::make_unique<Link>();
  link->connection = net::dial(link->loop, *address, wire::max_server_message_bytes);
  link->send(wire::encode(join));
  return Client(std::move(link));
}

bool Client::poll() {
  // One piece of the loop's work at a time, so that a backlog waits in the socket and cannot overfill the mailbox.
  for (;;) {
    const auto message = link_->connection->receive();
    if (message) {
      bytes_received_ += message->size();
      if (session_.receive(*message)) return true;
    } else if (!link_->loop.poll_one()) {
      break;
    }
  }
  if (const auto stop = link_->connection->stopped()) session_.fail(stop->reason);
  if (session_.is_over()) {
    link_->connection->close();
    link_->loop.poll();
  }
  return false;
}

bool Client::wait(Time deadline) {
  while (!poll()) {
    if (session_.is_over() || net::Clock::now() >= deadline) return false;
    link_->loop.wait(deadline);
  }
  return true;
}

void Client::send(const wire::InputFrame& frame) {
  if (session_.status() == Status::playing) link_->send(session_.input_message(frame));
}

void Client::leave() {
  if (!session_.is_over()) link_->send(wire::encode(wire::Leave{}));
}

}  // namespace riposte::client
