#include "sim/phases/phases.hpp"

namespace riposte::sim {

void report_overflows(const TickContext& ctx) {
  for (std::uint32_t pool = 0; pool < ctx.scratch.lost.size(); ++pool) {
    const std::int64_t lost = ctx.scratch.lost.at(pool);
    if (lost > 0) ctx.emit({.kind = EventKind::overflow, .subject = pool, .amount = lost});
  }
  for (const auto& [formula, source] : ctx.scratch.divisions_by_zero)
    ctx.emit({.kind = EventKind::division_by_zero, .unit = source, .subject = number(formula)});
}

}  // namespace riposte::sim
