#include "host/runtime/public_address.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "io/parse_number.hpp"

namespace riposte::host {
namespace {

std::string with_place(const std::string& pattern, const std::string& address, const std::string& port) {
  return replaced(replaced(pattern, "{address}", address), "{port}", port);
}

/// From `HOST:PORT` or `:PORT`.
std::optional<PublicAddress::Udp> udp_address_in(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  const auto port = io::parse_number<std::uint16_t>(std::string_view(text).substr(colon + 1));
  if (colon == std::string::npos || port.value_or(0) == 0) return std::nullopt;
  const std::optional<net::Url> url = colon == 0 ? net::Url{} : net::parse_url("udp://" + text, "udp");
  if (!url || url->target.size() > 1) return std::nullopt;
  return PublicAddress::Udp{url->host, port.value_or(0)};
}

}  // namespace

Result<> PublicAddress::check(const Options& options) {
  const auto example = [](const std::string& pattern) { return with_place(pattern, "10.0.0.1", "7777"); };
  if (!options.public_url.empty() && !net::parse_url(example(options.public_url), "ws"))
    return Error{"--public-url must be a URL that starts with ws:// or wss://"};
  if (!options.public_admin_url.empty() && !net::parse_url(example(options.public_admin_url), "http"))
    return Error{"--public-admin-url must be a URL that starts with http:// or https://, and has no user or password"};
  if (!options.udp_address.empty() && !udp_address_in(example(options.udp_address)))
    return Error{
        "--udp-address must be like play.example.com:7001, or like :7001 for the host that the client has dialled"};
  for (const std::string& pattern : {options.public_url, options.public_admin_url, options.udp_address}) {
    if (options.agones_port == 0 && example(pattern) != pattern)
      return Error{in_quotes(pattern) + " has {address} or {port}, which only Agones fills in"};
  }
  return Done{};
}

bool is_local_only(const Options& options, const net::Listener& game) {
  return game.is_loopback() && !options.tls_proxy && options.public_url.empty();
}

void PublicAddress::start(const Options& options, const net::Listener& game, const net::Listener& admin) {
  const auto own = [](const char* scheme, bool is_secure, const net::Listener& listener) {
    return fmt::format("{}{}://{}", scheme, is_secure ? "s" : "", listener.authority());
  };
  url_ = options.public_url;
  admin_url_ = options.public_admin_url;
  udp_ = options.udp_address;
  // Any other address may be behind a proxy, or lack the name that its certificate has.
  if (is_local_only(options, game)) url_ = own("ws", !options.tls_cert.empty(), game);
  if (admin_url_.empty() && admin.is_loopback()) admin_url_ = own("http", options.admin_tls, admin);
}

void PublicAddress::fill(const std::string& address, const std::string& port) {
  const std::scoped_lock lock(mutex_);
  address_ = address.find(':') == std::string::npos ? address : '[' + address + ']';
  port_ = port;
}

std::string PublicAddress::filled(const std::string& pattern) const {
  if (pattern.find('{') == std::string::npos) return pattern;
  const std::scoped_lock lock(mutex_);
  return address_.empty() || port_.empty() ? "" : with_place(pattern, address_, port_);
}

PublicAddress::Udp PublicAddress::udp() const { return udp_address_in(filled(udp_)).value_or(Udp{}); }

}  // namespace riposte::host
