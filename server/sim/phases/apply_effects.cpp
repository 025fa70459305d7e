#include "sim/effects/effects.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {

void apply_effects(const TickContext& ctx, bool expires) {
  if (!ctx.is_live) ctx.scratch.posted.clear();
  run_effect_rounds(ctx, expires);
}

}  // namespace riposte::sim
