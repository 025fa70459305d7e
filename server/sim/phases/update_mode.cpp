#include "sim/modes/game_mode.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {

void update_mode(const TickContext& ctx) {
  if (!ctx.has_mode() || ctx.world.is_over) return;
  const Mode& mode = ctx.mode;
  const std::int64_t played = ctx.world.tick - Tick{} - mode.countdown;
  if (played == 0) {
    ctx.emit({.kind = EventKind::start});
    if (mode.kind == ModeKind::waves) ctx.world.wave_in = 1;
  }

  if (played <= 0) return;
  check_for_result(ctx, mode.time_limit > 0 && played >= mode.time_limit);
}

}  // namespace riposte::sim
