#include "host/option_checks.hpp"

#include <fmt/core.h>

#include "host/runtime/public_address.hpp"

namespace riposte::host {

Result<> check_options(const Options& options) {
  if (options.tls_cert.empty() != options.tls_key.empty()) return Error{"--tls-cert and --tls-key go together"};
  if (options.admin_tls && options.tls_cert.empty()) return Error{"--admin-tls needs --tls-cert and --tls-key"};
  if (options.store && options.token_secret.text.empty() && options.token_secret.file.empty())
    return Error{
        "--store needs --token-secret or --token-secret-file, and the same on every server, so that a player's token "
        "holds wherever its match goes"};
  return PublicAddress::check(options);
}

Result<> refuse_clear_text(const Options& options, const net::Listener& game, const net::Listener& admin) {
  if (!game.is_loopback() && options.tls_cert.empty() && !options.tls_proxy && !options.trusted_network) {
    return Error{fmt::format(
        "the game port is on {} with no TLS, so tokens and UDP keys would cross the network in the clear\n"
        "give --tls-cert and --tls-key; or --tls-proxy if a proxy provides TLS; or --trusted-network if no stranger "
        "can listen on this network",
        game.authority())};
  }
  if (!admin.is_loopback() && !options.admin_tls && !options.admin_trusted && !options.trusted_network) {
    return Error{fmt::format(
        "the admin port is on {} with no TLS, so its key and tokens would cross the network in the clear\n"
        "give --admin-tls; or --admin-trusted if a proxy provides TLS, or no stranger can listen on its network",
        admin.authority())};
  }
  return Done{};
}

bool opens_practice(const Options& options, const net::Listener& game) {
  return options.practice.value_or(is_local_only(options, game));
}

}  // namespace riposte::host
