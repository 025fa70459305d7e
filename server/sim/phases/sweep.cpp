#include <algorithm>

#include "sim/combat/hit_records.hpp"
#include "sim/combat/strike.hpp"
#include "sim/fsm/machine.hpp"
#include "sim/phases/phases.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

/// Whether a hit-stop for the whole match holds projectiles still on this tick.
bool wait_out_hit_stop(World& world) {
  if (world.freeze == 0) return false;
  --world.freeze;
  if (world.ease_left == 0) return true;
  --world.ease_left;
  return false;
}

}  // namespace

void sweep(const TickContext& ctx) {
  ctx.scratch.attack_count = 0;
  ctx.scratch.contacts.clear();
  ctx.scratch.new_hit_records.clear();
  const bool are_projectiles_held = wait_out_hit_stop(ctx.world);
  if (!ctx.is_live) return ctx.world.projectiles.clear();
  // Hit records are in the order of their attackers, so one pass finds those of each attacker.
  const std::vector<HitRecord>& hit_records = ctx.world.hit_records;
  auto last = hit_records.begin();
  for (const Unit& attacker : ctx.units_at(ctx.scratch.work.strikers)) {
    if (!attacker.alive()) continue;
    const auto first =
        std::find_if(last, hit_records.end(), [&](const HitRecord& t) { return t.attacker >= attacker.id; });
    last = std::find_if(first, hit_records.end(), [&](const HitRecord& t) { return t.attacker > attacker.id; });
    for_each_pass(ctx, attacker, [&](const Machine& machine) {
      if (machine.use.skill != SkillIndex::none && !machine.use.unpaid && !machine.use.exhausted)
        sweep_strikes(ctx, attacker, machine, {first, last});
    });
  }
  store_hit_records(ctx);
  cast_all(ctx);
  if (!are_projectiles_held) move_projectiles(ctx);
}

}  // namespace riposte::sim
