#include "sim/phases/phases.hpp"

namespace riposte::sim {
namespace {

void slow_to(TimeLag& time, Fixed share) {
  time.lag = one - std::max(share, Fixed::from(slowest_time));
  time.debt = time.lag == zero ? zero : time.debt + time.lag;
  // A little under a whole tick will do, so that a lag of 0.9 skips just nine ticks in ten, however that was rounded.
  time.skips = time.debt >= one - Fixed{1 << 12};
  if (time.skips) time.debt = std::max(zero, time.debt - one);
}

}  // namespace

void pace_time(const TickContext& ctx) {
  World& world = ctx.world;
  SlowMotion& slow = world.slow_motion;
  const Fixed shared = one - slow.lag;
  slow_to(world.time, shared);
  for (Unit& unit : world.units)
    slow_to(unit.time, Fixed::from(unit.attributes().time_scale) * (unit.id == slow.spared ? one : shared));
  if (slow.left <= 1) slow = {};
  if (slow.left > 0) --slow.left;
}

}  // namespace riposte::sim
