#include "sim/effects/effects.hpp"
#include "sim/phases/phases.hpp"

namespace riposte::sim {

void apply_effects(const TickContext& ctx, bool expires) {
  std::vector<PendingEffect>& posted = ctx.scratch.posted;
  if (!ctx.is_live) posted.clear();
  if (!posted.empty()) run_effect_round(ctx);
  if (expires) expire_statuses(ctx);
  for (int round = 1; round < max_chain_rounds && !posted.empty(); ++round) run_effect_round(ctx);
  ctx.count_overflow(Pool::chains, std::ssize(posted));
  posted.clear();
}

}  // namespace riposte::sim
