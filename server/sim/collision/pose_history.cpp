#include "sim/collision/pose_history.hpp"

#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

/// The history must not be empty.
const PoseSample& pose_at(const std::vector<PoseSample>& pose_history, std::int64_t tick) {
  return *(std::ranges::upper_bound(pose_history.begin() + 1, pose_history.end(), tick, {},
                                    [](const PoseSample& pose) { return pose.tick - Tick{}; }) -
           1);
}

}  // namespace

Ticks rewind_of(const TickContext& ctx, const Unit& unit, const Skill& skill, bool is_hitscan) {
  const bool applies =
      skill.compensation == LagCompensation::on || (skill.compensation == LagCompensation::hitscan && is_hitscan);
  return applies ? std::min(unit.input.rewind, ctx.world.most_rewind(ctx.definitions)) : 0;
}

Target target_of(const TickContext& ctx, const Unit& victim, Ticks rewind) {
  if (rewind == 0 || victim.pose_history.empty()) {
    const Path& path = ctx.scratch_of(victim).path;
    const UprightCapsule body = ctx.capsule_of(victim);
    return {path.from, path.to, body.radius, body.height};
  }
  const std::int64_t then = ctx.world.tick - Tick{} - rewind;
  const PoseSample& after = pose_at(victim.pose_history, then);
  const UprightCapsule body = capsule_at(after.position, after.crouch_depth, ctx.type_of(victim));
  return {after.blinked ? after.position : pose_at(victim.pose_history, then - 1).position, after.position, body.radius,
          body.height};
}

PosedBody posed_body_of(const TickContext& ctx, const Unit& victim, Ticks rewind, const Target& target) {
  if (rewind == 0 || victim.pose_history.empty()) {
    const Machine& machine = victim.machine;
    Clock clock{machine.time, 0, machine.time, ctx.state_of(machine).ticks};
    if (!ctx.is_frozen(victim) && !machine.stopped) {
      clock.before = machine.before;
      clock.speed = std::max(speed_of(ctx, victim, machine), machine.time - machine.before);
    }
    return {victim, ctx.definitions, ctx.scratch_of(victim).path, machine.state, clock, victim.crouch_depth};
  }
  const std::int64_t then = ctx.world.tick - Tick{} - rewind;
  const PoseSample& after = pose_at(victim.pose_history, then);
  const PoseSample& before = pose_at(victim.pose_history, then - 1);
  const State& state = ctx.definitions.states[after.state];
  const StateTime to = std::min(after.time, state.end);
  const StateTime from = before.state == after.state && before.time <= to ? before.time : 0;
  const Path path{target.from, target.to, before.yaw, turn_between(before.yaw, after.yaw)};
  return {victim, ctx.definitions, path, after.state, {from, to - from, to, state.ticks}, after.crouch_depth};
}

Fixed pose_history_reach(const TickContext& ctx) {
  ctx.grid();
  if (ctx.scratch.pose_history_reach) return *ctx.scratch.pose_history_reach;
  Fixed longest;
  for (const Unit& unit : ctx.world.units) {
    for (const PoseSample& pose : unit.pose_history)
      longest = std::max(longest, Path{pose.position, unit.position}.ground_covered());
  }
  ctx.scratch.pose_history_reach = longest;
  return longest;
}

}  // namespace riposte::sim
