#include "sim/abilities/summons.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {

void spawn_summons(const TickContext& ctx) {
  for (const PendingEffect& pending : ctx.scratch.summons) summon(ctx, pending);
  ctx.scratch.summons.clear();
}

}  // namespace riposte::sim
