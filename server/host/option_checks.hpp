#pragma once

#include "core/result.hpp"
#include "host/options.hpp"
#include "net/http/listener.hpp"

// Which options go together, and what is safe to open to whom.

namespace riposte::host {

Result<> check_options(const Options& options);

/// Beyond loopback, a port needs TLS, or the operator's word that it can do without.
Result<> refuse_clear_text(const Options& options, const net::Listener& game, const net::Listener& admin);

/// It admits anyone, so unless it is asked for, it opens only where no stranger can reach it.
bool opens_practice(const Options& options, const net::Listener& game);

}  // namespace riposte::host
