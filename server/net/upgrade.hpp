#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "net/listener.hpp"

namespace riposte::net {

/// Each open connection holds one share of its port's service, so the count of shares is the count of connections.
using ServiceShare = std::shared_ptr<const Service>;

/// Answers a request for a WebSocket. It keeps Beast's WebSocket, which is slow to compile, in one file.
void upgrade(boost::asio::ip::tcp::socket socket, const Request& request, ServiceShare service);

}  // namespace riposte::net
