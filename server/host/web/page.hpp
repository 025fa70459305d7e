#pragma once

#include "host/options.hpp"
#include "net/http/listener.hpp"

namespace riposte::host {

/// Whether the browser client was built in.
bool has_page();

/// The browser client, the pack's files under `/files/`, and `/healthz`. If matches `may_move`, the page may open a
/// WebSocket to another server.
net::Response answer_game_port(const net::Request& request, const PackFiles& files, bool may_move = false);

/// One that a browser on this machine can open.
std::string page_url(const net::Listener& listener, bool is_secure);

}  // namespace riposte::host
