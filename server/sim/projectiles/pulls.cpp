#include "sim/combat/fall_credit.hpp"
#include "sim/projectiles/projectiles.hpp"

namespace riposte::sim {
namespace {

void pull(const TickContext& ctx, const Projectile& projectile, const Victim& victim, Unit& unit) {
  unit.knockback = limited(flat(projectile.position + victim.offset - unit.position), most_displacement);
  unit.knockback_left = 1;
  credit_throw(ctx, unit, projectile.source);
}

}  // namespace

bool can_be_pulled(const Unit& unit) { return !unit.is_immovable() && (unit.derived.immune.mask & root_tag) == 0; }

void take_hold(const TickContext& ctx, const Contact& contact) {
  Unit& unit = ctx.world.units[contact.victim];
  if (!ctx.definitions.projectiles[contact.attack->projectile].pulls || contact.defence != Defence::none ||
      !can_be_pulled(unit))
    return;
  const auto projectile = std::ranges::lower_bound(ctx.world.projectiles, contact.attack->thing, {}, &Projectile::id);
  if (projectile == ctx.world.projectiles.end() || projectile->id != contact.attack->thing) return;
  if (Victim* victim = find_victim(*projectile, unit.id)) {
    victim->is_pulled = true;
    pull(ctx, *projectile, *victim, unit);
  }
}

void pull_victims(const TickContext& ctx, const Projectile& projectile) {
  for (const Victim& victim : projectile.victims) {
    Unit* unit = victim.is_pulled ? ctx.living(victim.unit) : nullptr;
    if (unit != nullptr && can_be_pulled(*unit)) pull(ctx, projectile, victim, *unit);
  }
}

}  // namespace riposte::sim
