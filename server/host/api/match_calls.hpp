#pragma once

#include <functional>

#include "host/api/api.hpp"

// How a route reaches a match that is running on another thread.

namespace riposte::host {

/// It is called on the match's thread, while the route waits.
using MatchCall = std::function<net::Response(match::Room&, match::Output&)>;

/// Has `action` done to the match, if it is open.
net::Response call_match(const Call& call, const MatchCall& action);

/// Likewise, and answers once the tick that applies it is on the disk and in any store, so that no crash undoes it. If
/// that cannot be written, the answer is 202.
net::Response call_match_and_record(const Call& call, const MatchCall& action);

net::Response not_for_practice();

}  // namespace riposte::host
