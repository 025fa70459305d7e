#pragma once

#include <cstring>
#include <string>

#include <boost/asio/ip/address.hpp>

// Between Asio's endpoints and the plain bytes that the rest of the server holds for them.

namespace riposte::net {

/// It throws if `text` is not an address.
inline boost::asio::ip::address ip_of(const std::string& text) {
  return boost::asio::ip::make_address(text == "localhost" ? "127.0.0.1" : text);
}

template <class Endpoint>
std::string address_of(const Endpoint& endpoint) {
  return {reinterpret_cast<const char*>(endpoint.data()), endpoint.size()};
}

template <class Protocol>
typename Protocol::endpoint endpoint_of(const std::string& address) {
  typename Protocol::endpoint endpoint;
  std::memcpy(endpoint.data(), address.data(), std::min(address.size(), endpoint.capacity()));
  return endpoint;
}

}  // namespace riposte::net
