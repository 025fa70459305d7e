#pragma once

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// Its units arrive round the point aimed at, or round the summoner. None is put on the far side of a wall from there.
/// What a summons summons belongs to its own master, so that one limit holds them all.
void summon(const TickContext& ctx, const PendingEffect& pending);

/// A summons goes when its time is up, or with its master. What it has let loose becomes the master's. The
/// corpses of units that rules have brought go too.
void dismiss_summons(const TickContext& ctx);

}  // namespace riposte::sim
