#pragma once

#include "net/http/listener.hpp"
#include "net/stream.hpp"

// What the listener shares with the two kinds of connection that it hands its sockets to.

namespace riposte::net {

/// Each open connection holds one share of its port's service, so the count of shares is the count of connections.
using ServiceShare = std::shared_ptr<const Service>;

/// A connection holds this until it has made a request or sent a message. Until then the listener may drop it.
struct PendingSlot {
  boost::asio::ip::address address;
  std::function<void()> drop;
};

/// Reads one request, and answers it.
void serve_http(Stream stream, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot);

/// The answer to a request for a WebSocket that cannot have one.
std::optional<Response> refusal_of_upgrade(const Request& request);

/// Answers any other.
void upgrade(Stream stream, const Request& request, ServiceShare service, std::shared_ptr<PendingSlot> pending_slot);

}  // namespace riposte::net
