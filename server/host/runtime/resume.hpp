#pragma once

#include <thread>

#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Resumes the match of every unfinished recording, each as soon as it has been read, and opens the practice match if
/// the server `has_practice`. It returns at once, with the registry told which are to come, and calls `on_done` after
/// the last. Asking the thread to stop leaves the rest as they are. With a store, it leaves the matches to failover.
std::jthread resume_matches(const ServerContext& context, bool has_practice, std::function<void()> on_done);

/// Told the size that a recording goes on from, before its match runs.
using OnReopen = std::function<void(std::uint64_t)>;

/// Likewise for one recording, and on the caller's thread. If the match has a result, its recording is closed.
void resume_match(const ServerContext& context, const std::string& id, OnReopen on_reopen);

}  // namespace riposte::host
