#include "sim/items/pickups.hpp"

#include "sim/combat/open_windows.hpp"
#include "sim/items/inventory.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

/// Of what a unit has dropped.
constexpr Fixed dropped_radius = Fixed::whole(1);

PickupSpot spot_of(const TickContext& ctx, const Pickup& pickup) {
  return pickup.spot > 0 ? ctx.arena.pickups[pickup.spot - 1]
                         : PickupSpot{.radius = dropped_radius,
                                      .by = pickup.is_by_rule ? PickupMethod::touch : PickupMethod::button};
}

void stock(const TickContext& ctx, Pickup& pickup) {
  const PickupSpot spot = spot_of(ctx, pickup);
  pickup.item = spot.item;
  pickup.count = spot.count;
  pickup.loaded = ctx.definitions.items[spot.item].magazine;
  pickup.position = spot.position;
}

/// Whether the unit's body, on its way from `from` to where it is, came within the pickup's radius with no wall
/// between.
bool reaches(const TickContext& ctx, const Unit& unit, const Vec3& from, const Pickup& pickup) {
  UprightCapsule body = ctx.capsule_of(unit);
  body.feet = {};
  const Vec3& at = pickup.position;
  const auto share = first_touch({at - from, at - unit.position, spot_of(ctx, pickup).radius}, body);
  if (!share) return false;
  const Vec3 chest = chest_of(ctx, unit);
  return ctx.collision.is_clear(lerp(chest + from - unit.position, chest, *share), at + Vec3{.y = millimetres(20)});
}

template <class Rank>
const Pickup* best_pickup(const TickContext& ctx, const Unit& unit, ItemIndex item, Rank rank_of) {
  const Pickup* best = nullptr;
  std::pair<int, Wide> least;
  for (const Pickup& pickup : ctx.world.pickups) {
    const int rank = pickup.count > 0 && (item == ItemIndex::none || pickup.item == item) ? rank_of(pickup) : -1;
    const std::pair standing{rank, length_squared(pickup.position - unit.position)};
    if (rank < 0 || (best != nullptr && standing >= least)) continue;
    best = &pickup;
    least = standing;
  }
  return best;
}

void share(const TickContext& ctx, Pickup& pickup) {
  const PickupSpot spot = spot_of(ctx, pickup);
  const Unit* taker = nullptr;
  ctx.for_each_body_near(pickup.position, spot.radius, [&](const Unit& unit) {
    const UnitScratch& unit_scratch = ctx.scratch_of(unit);
    if (!unit.alive() || (taker != nullptr && ctx.world.tie_break(unit.id) > ctx.world.tie_break(taker->id))) return;
    const bool wants_it = unit_scratch.grabs == pickup.id ||
                          (spot.by == PickupMethod::touch && reaches(ctx, unit, unit_scratch.path.from, pickup));
    if (wants_it && may_pick_up(ctx, unit, pickup.item)) taker = &unit;
  });
  if (taker == nullptr) return;
  pickup.count -= give(ctx, ctx.world.units[ctx.place_of(*taker)], pickup);
  if (pickup.count == 0) pickup.wait = spot.respawn;
}

}  // namespace

/// They have the first ids, and keep them from round to round.
void lay_pickups(const TickContext& ctx) {
  World& world = ctx.world;
  world.pickups.clear();
  for (std::uint32_t spot = 1; spot <= ctx.arena.pickups.size(); ++spot) {
    stock(ctx, world.pickups.emplace_back(Pickup{.id = EntityId{spot}, .spot = spot}));
    world.last_entity = std::max(world.last_entity, EntityId{spot});
  }
}

Pickup* drop(const TickContext& ctx, const ItemStack& stack, const Vec3& at, Ticks lies_for) {
  World& world = ctx.world;
  if (world.pickups.size() >= max_pickups || !world.has_entity_ids()) {
    ctx.count_overflow(Pool::pickups);
    return nullptr;
  }
  return &world.pickups.emplace_back(
      Pickup{world.next_entity(), stack.item, stack.count, stack.loaded, at, 0, lies_for > 0 ? lies_for + 1 : 0});
}

const Pickup* nearest_pickup(const TickContext& ctx, const Unit& unit, ItemIndex item, Fixed range) {
  return best_pickup(ctx, unit, item, [&](const Pickup& pickup) {
    return within(pickup.position - unit.position, range) && may_pick_up(ctx, unit, pickup.item) ? 0 : -1;
  });
}

const Pickup* pickup_at_hand(const TickContext& ctx, const Unit& unit, ItemIndex item) {
  return best_pickup(ctx, unit, item, [&](const Pickup& pickup) {
    if (!reaches(ctx, unit, unit.position, pickup)) return -1;
    return may_pick_up(ctx, unit, pickup.item) ? 0 : 1;
  });
}

void share_pickups(const TickContext& ctx) {
  for (Pickup& pickup : ctx.world.pickups) {
    if (runs_out(pickup.wait)) {
      pickup.count = 0;
      if (pickup.spot > 0) stock(ctx, pickup);
    }
    if (pickup.count > 0) share(ctx, pickup);
  }
  std::erase_if(ctx.world.pickups, [](const Pickup& pickup) { return pickup.count == 0 && pickup.wait == 0; });
}

}  // namespace riposte::sim
