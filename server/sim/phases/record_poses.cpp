#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

bool looks_the_same(const PoseSample& earlier, PoseSample pose) {
  pose.tick = earlier.tick;
  pose.blinked = earlier.blinked;
  return pose == earlier;
}

}  // namespace

void record_poses(const TickContext& ctx) {
  if (!ctx.world.keeps_pose_history) return;
  const Tick now = ctx.world.tick;
  for (Unit& unit : ctx.world.units) {
    std::vector<PoseSample>& poses = unit.pose_history;
    // On the next tick, the furthest rewind starts from the pose of `max_rewind` ticks before this one.
    while (poses.size() > 1 && now - poses[1].tick >= ctx.definitions.max_rewind) poses.erase(poses.begin());
    PoseSample pose{now, unit.position, unit.crouch_depth};
    if (ctx.type_of(unit).has_hurtboxes()) {
      pose.yaw = unit.yaw;
      pose.state = unit.machine.state;
      // Parts that are all still look the same at any time.
      const std::vector<Hurtbox>& boxes = ctx.type_of(unit).hurtboxes_in(pose.state).boxes;
      pose.time = std::ranges::all_of(boxes, &Hurtbox::is_still) ? 0 : unit.machine.time;
    }
    if (!poses.empty() && looks_the_same(poses.back(), pose)) continue;
    // A rule's effect may move a unit again, after its pose for this tick has been taken.
    if (!poses.empty() && poses.back().tick == now) poses.pop_back();
    pose.blinked = !poses.empty() && ctx.scratch_of(unit).blinked;
    poses.push_back(pose);
  }
}

}  // namespace riposte::sim
