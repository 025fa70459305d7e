#pragma once

#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// What a new pack does to a practice match that has guests.
enum class OnReload : std::uint8_t { play_on, start_afresh };

/// Reads the pack again, for all matches from now on. If it is refused, the old one stays, and this says why.
std::vector<std::string> reload_pack(const ServerContext& context, OnReload on_reload);

}  // namespace riposte::host
