#pragma once

#include "net/listener.hpp"

namespace riposte::net {

/// How a request that this server made came out.
struct Fetched {
  unsigned status = 0;  ///< 0 if there was no answer.
  std::string fault;    ///< Why not.
};

/// Sends `request` to `url`, whose target it takes, and calls `done` on the loop within `time`. It follows no
/// redirect, and reads no body.
void fetch(Loop& loop, const Url& url, std::shared_ptr<TlsContext> tls, const Request& request, Clock::duration time,
           std::function<void(Fetched)> done);

}  // namespace riposte::net
