#pragma once

#include "core/event.hpp"
#include "match/sight/visibility.hpp"
#include "match/snapshots/record_feed.hpp"
#include "sim/state/world.hpp"
#include "wire/visible.hpp"

// What a player is told of, and what is kept from it.

namespace riposte::match {

/// Squared, in the ground plane.
inline std::int64_t distance_squared(const wire::VisibleUnit& from, const wire::VisibleUnit& to) {
  const std::int64_t x = to.x - from.x;
  const std::int64_t z = to.z - from.z;
  return x * x + z * z;
}

inline std::int64_t distance_squared(const wire::VisibleUnit& from, const wire::VisibleThing& to) {
  return distance_squared(from, wire::VisibleUnit{.x = to.position[0], .z = to.position[2]});
}

/// Whether a player sees a record: what is within `radius` of its unit, and the players of its team. What it saw before
/// stays in view until it is 10% beyond the radius, so that nothing flickers on the edge.
bool is_in_view(const wire::VisibleUnit& own, std::int32_t radius, const wire::VisibleUnit& unit, bool was_in_view);
bool is_in_view(const wire::VisibleUnit& own, std::int32_t radius, const wire::VisibleThing& thing, bool was_in_view);

/// What the player of `own`, or with none a spectator, is told of `event`, if anything. A `radius` of 0 is no limit.
/// `known` has the units that it saw last. `team_sight` is null if nothing is kept from its team.
std::optional<Event> as_told(Event event, const sim::World& world, UnitId own, std::int32_t radius,
                             const RecordFeed& known, const TeamSight* team_sight);

/// Likewise for a spectator who sees what any player of `team` sees.
std::optional<Event> as_told_to_team(const Event& event, const sim::World& world, std::uint16_t team,
                                     std::int32_t radius, const RecordFeed& known, const TeamSight* team_sight);

}  // namespace riposte::match
