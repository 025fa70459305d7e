#pragma once

#include <span>

#include "replay/format/records.hpp"
#include "wire/messages.hpp"

namespace riposte::replay {

/// Ticks from one snapshot, or one recorded view, to the next.
Ticks snapshot_interval(int tick_rate);

/// Brings `names` up to date with the units that a tick's commands remove and add, and those that its events say have
/// come or gone.
void track_names(wire::Names& names, const sim::Commands& commands, std::span<const Event> events,
                 const wire::Description& description);

/// The unit of a `spawn` or a `vanish` event is called by its type and its id: `grunt#7`.
std::string name_by_type(const Event& event, const wire::Description& description);

}  // namespace riposte::replay
