#pragma once

#include "replay/compare/divergence.hpp"
#include "report/json.hpp"

// Differences, in plain words.

namespace riposte::report {

/// `knight hit brute for 44`, for an event as `run` prints it.
std::string in_words(const Json& event);

/// One for each part of `divergence`, with any event first. Each has `tick`, `source`, `unit`, `field`, `was`, `now`
/// and `text`.
Json findings_of(const replay::Divergence& divergence);

/// Text as it is, and all else as JSON.
std::string shown(const Json& value);

}  // namespace riposte::report
