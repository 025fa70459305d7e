#pragma once

#include "net/http/listener.hpp"

namespace riposte::net {

/// How a request that this server made came out.
struct Fetched {
  unsigned status = 0;  ///< 0 if there was no answer.
  std::string fault;    ///< Why not.

  bool is_success() const { return status / 100 == 2; }
  /// Why it is no success.
  std::string cause() const { return status == 0 ? fault : "it answered " + std::to_string(status); }
};

/// Takes the next bytes of a body, and says whether to read on.
using ReadBody = std::function<bool(std::string_view)>;

/// Sends `request` to `url`, whose target it takes, and calls `done` on the loop. The answer must begin within `time`.
/// It follows no redirect. It reads no body, unless `read_body` is given and the answer is a success: that may then
/// go on for ever, and its end counts as a fault.
void fetch(Loop& loop, const Url& url, std::shared_ptr<TlsContext> tls, const Request& request, Clock::duration time,
           std::function<void(Fetched)> done, ReadBody read_body = {});

}  // namespace riposte::net
