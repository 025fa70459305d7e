#pragma once

#include <string>

#include "replay/records.hpp"

// The JSON Lines that `run` and `replay events` print. docs/scenarios.md lists their keys.

namespace riposte::report {

/// `description` must cover the event.
std::string event_line(const Event& event, const wire::Description& description, const wire::Names& names);

std::string end_line(const replay::Ending& ending, const wire::Description& description, const wire::Names& names);

}  // namespace riposte::report
