#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Does one act of a rule. Its conditions and numbers are worked out for all of its recipients before it is done to
/// any. It may move every unit in memory. If there is a `explanation`, it says there what it did.
void perform(const TickContext& ctx, const Rule& rule, const RuleAct& act, const Occurrence& occurrence,
             Explanation* explanation);

/// Likewise for one that no rule does. It must be valid.
void perform(const TickContext& ctx, const OrderedAct& order);

}  // namespace riposte::sim
