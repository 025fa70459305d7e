#include "sim/phases/phases.hpp"

namespace riposte::sim {

void record_poses(const TickContext& ctx) {
  if (!ctx.world.keeps_pose_history) return;
  const Tick now = ctx.world.tick;
  for (Unit& unit : ctx.world.units) {
    std::vector<PoseSample>& poses = unit.pose_history;
    // On the next tick, the furthest rewind starts from the pose of `max_rewind` ticks before this one.
    while (poses.size() > 1 && now - poses[1].tick >= ctx.definitions.max_rewind) poses.erase(poses.begin());
    if (!poses.empty() && poses.back().position == unit.position && poses.back().crouch_depth == unit.crouch_depth)
      continue;
    // A rule's effect may move a unit again, after its pose for this tick has been taken.
    if (!poses.empty() && poses.back().tick == now) poses.pop_back();
    poses.push_back({now, unit.position, unit.crouch_depth, !poses.empty() && ctx.scratch_of(unit).blinked});
  }
}

}  // namespace riposte::sim
