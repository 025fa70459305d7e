#pragma once

#include "replay/content.hpp"
#include "report/json.hpp"
#include "sim/state/world.hpp"

// A world as JSON, by ids and in metres, degrees and seconds.

namespace riposte::report {

/// `tick`, `units`, `things`, and with a mode, `result`.
Json view_json(const wire::VisibleWorld& view, const wire::Description& description, const wire::Names& names);

/// Likewise with exact places, and with what only a unit's own player is shown.
Json world_json(const sim::World& world, const replay::Content& content, const wire::Names& names);

/// `outcome` and `winner`. With no mode, a team has won if it alone has a unit alive, and another has had one.
Json winner_of(const wire::VisibleWorld& view);

}  // namespace riposte::report
