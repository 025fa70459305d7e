#include "sim/collision/pose_history.hpp"

namespace riposte::sim {
namespace {

/// The trail must not be empty.
const Footprint& pose_at(const std::vector<Footprint>& trail, std::int64_t tick) {
  return *(std::ranges::upper_bound(trail.begin() + 1, trail.end(), tick, {},
                                    [](const Footprint& pose) { return pose.tick - Tick{}; }) -
           1);
}

}  // namespace

void leave_trails(const Turn& turn) {
  if (!turn.world.keeps_trails) return;
  const Tick now = turn.world.tick;
  for (Unit& unit : turn.world.units) {
    std::vector<Footprint>& trail = unit.trail;
    // On the next tick, the furthest rewind starts from the pose of `max_rewind` ticks before this one.
    while (trail.size() > 1 && now - trail[1].tick >= turn.definitions.max_rewind) trail.erase(trail.begin());
    if (!trail.empty() && trail.back().position == unit.position && trail.back().stoop == unit.stoop) continue;
    trail.push_back({now, unit.position, unit.stoop, !trail.empty() && turn.footing_of(unit).blinked});
  }
}

Ticks rewind_of(const Turn& turn, const Unit& unit, const Skill& skill, bool is_hitscan) {
  const bool applies =
      skill.compensation == Compensation::all || (skill.compensation == Compensation::hitscans && is_hitscan);
  return applies && turn.world.keeps_trails ? std::min(unit.input.rewind, turn.definitions.max_rewind) : 0;
}

Target target_of(const Turn& turn, const Unit& victim, Ticks rewind) {
  if (rewind == 0 || victim.trail.empty()) {
    const Path& path = turn.footing_of(victim).path;
    const Upright body = turn.capsule_of(victim);
    return {path.from, path.to, body.radius, body.height};
  }
  const std::int64_t then = turn.world.tick - Tick{} - rewind;
  const Footprint& after = pose_at(victim.trail, then);
  const Upright body = capsule_at(after.position, after.stoop, turn.type_of(victim));
  return {after.blinked ? after.position : pose_at(victim.trail, then - 1).position, after.position, body.radius,
          body.height};
}

Fixed longest_trail(const Turn& turn) {
  turn.grid();
  if (turn.scratch.longest_trail) return *turn.scratch.longest_trail;
  Fixed longest;
  for (const Unit& unit : turn.world.units) {
    for (const Footprint& pose : unit.trail)
      longest = std::max(longest, Path{pose.position, unit.position}.ground_covered());
  }
  turn.scratch.longest_trail = longest;
  return longest;
}

}  // namespace riposte::sim
