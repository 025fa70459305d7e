#pragma once

#include "sim/formulas/evaluate.hpp"

namespace riposte::sim {

/// A unit that has left the match, as it was. Null if nothing is known of it any more.
inline Unit* find_leaver(const TickContext& ctx, UnitId id) {
  for (std::vector<Unit>* units : {&ctx.scratch.rules.leavers, &ctx.world.retired}) {
    if (const auto found = std::ranges::find(*units, id, &Unit::id); found != units->end()) return &*found;
  }
  return nullptr;
}

/// What the formulas of a rule name. It holds only until a unit is spawned.
class RuleSituation : public Situation {
 public:
  RuleSituation(const TickContext& ctx, const Occurrence& occurrence)
      : Situation{.hit = occurrence.hit, .team = occurrence.team},
        departed_{occurrence.source, static_cast<std::uint16_t>(occurrence.team)} {
    set(Party::source, ctx.world, occurrence.source);
    set(Party::target, ctx.world, occurrence.target);
    if (units[0] == nullptr && occurrence.source != UnitId::none) units[0] = find_leaver(ctx, occurrence.source);
    if (units[0] == nullptr && occurrence.source != UnitId::none) source = &departed_;
  }
  RuleSituation(const RuleSituation&) = delete;
  RuleSituation& operator=(const RuleSituation&) = delete;
  ~RuleSituation() = default;

 private:
  Source departed_;  ///< A source that has left the match still has its team.
};

}  // namespace riposte::sim
