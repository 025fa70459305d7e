#pragma once

#include "host/api/call_queue.hpp"
#include "host/runtime/server_context.hpp"
#include "net/http/listener.hpp"

namespace riposte::host {

/// `response`, unless the request has another method.
net::Response only_get(const net::Request& request, net::Response response);

/// `/healthz`, which both ports have, and 404 for all else.
net::Response answer_health(const net::Request& request);

/// What the admin port serves. Probes and metrics are answered at once, and the API on `api`, behind `key`. `context`
/// is not used until the port's loop runs, and must outlive that.
net::Service admin_service(const std::unique_ptr<ServerContext>& context, const Secret& key, CallQueue& api);

}  // namespace riposte::host
