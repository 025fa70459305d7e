#pragma once

#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Starts showing a match that is on here `delay` seconds late. It reads the match's recording so far.
Result<std::shared_ptr<Runner>, wire::Refusal> open_delayed_view(const ServerContext& context, const std::string& match,
                                                                 int delay);

}  // namespace riposte::host
