#include "sim/combat/stances.hpp"
#include "sim/items/inventory.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

/// Of what a unit has dropped.
constexpr Fixed dropped_radius = Fixed::whole(1);

PickupSpot spot_of(const Turn& turn, const Pickup& pickup) {
  return pickup.spot > 0 ? turn.arena.pickups[pickup.spot - 1]
                         : PickupSpot{.radius = dropped_radius, .by = Taking::button};
}

void stock(const Turn& turn, Pickup& pickup) {
  const PickupSpot spot = spot_of(turn, pickup);
  pickup.item = spot.item;
  pickup.count = spot.count;
  pickup.loaded = turn.definitions.items[spot.item].magazine;
  pickup.position = spot.position;
}

/// Whether the unit's body, on its way from `from` to where it is, came within the pickup's radius with no wall
/// between.
bool reaches(const Turn& turn, const Unit& unit, const Vec3& from, const Pickup& pickup) {
  Upright body = turn.capsule_of(unit);
  body.feet = {};
  const Vec3& at = pickup.position;
  const auto share = first_touch({at - from, at - unit.position, spot_of(turn, pickup).radius}, body);
  if (!share) return false;
  const Vec3 chest = chest_of(turn, unit);
  return turn.arena.is_clear(lerp(chest + from - unit.position, chest, *share), at + Vec3{.y = millimetres(20)});
}

template <class Rank>
const Pickup* best_pickup(const Turn& turn, const Unit& unit, ItemIndex item, Rank rank_of) {
  const Pickup* best = nullptr;
  std::pair<int, Wide> least;
  for (const Pickup& pickup : turn.world.pickups) {
    const int rank = pickup.count > 0 && (item == ItemIndex::none || pickup.item == item) ? rank_of(pickup) : -1;
    const std::pair standing{rank, length_squared(pickup.position - unit.position)};
    if (rank < 0 || (best != nullptr && standing >= least)) continue;
    best = &pickup;
    least = standing;
  }
  return best;
}

void share(const Turn& turn, Pickup& pickup) {
  const PickupSpot spot = spot_of(turn, pickup);
  const Unit* taker = nullptr;
  turn.for_each_body_near(pickup.position, spot.radius, [&](const Unit& unit) {
    const Footing& footing = turn.footing_of(unit);
    if (!unit.alive() || (taker != nullptr && turn.world.lot(unit.id) > turn.world.lot(taker->id))) return;
    const bool wants_it =
        footing.grabs == pickup.id || (spot.by == Taking::touch && reaches(turn, unit, footing.path.from, pickup));
    if (wants_it && room_for(turn, unit, pickup.item) > 0) taker = &unit;
  });
  if (taker == nullptr) return;
  pickup.count -= give(turn, turn.world.units[turn.place_of(*taker)], pickup);
  if (pickup.count == 0) pickup.wait = spot.respawn;
}

}  // namespace

void lay_pickups(const Turn& turn) {
  for (std::uint32_t spot = 1; spot <= turn.arena.pickups.size(); ++spot)
    stock(turn, turn.world.pickups.emplace_back(Pickup{.id = turn.world.next_thing(), .spot = spot}));
}

bool drop(const Turn& turn, const Unit& unit, const Belonging& belonging) {
  World& world = turn.world;
  if (world.pickups.size() >= max_pickups || !world.has_thing_ids()) {
    turn.lose(Pool::pickups);
    return false;
  }
  const Vec3 at{unit.position.x, turn.arena.ground_under(unit.position, turn.body_of(unit)), unit.position.z};
  const Ticks lies_for = turn.definitions.drop_time;
  world.pickups.push_back(
      {world.next_thing(), belonging.item, belonging.count, belonging.loaded, at, 0, lies_for > 0 ? lies_for + 1 : 0});
  return true;
}

const Pickup* nearest_pickup(const Turn& turn, const Unit& unit, ItemIndex item, Fixed range) {
  return best_pickup(turn, unit, item, [&](const Pickup& pickup) {
    return within(pickup.position - unit.position, range) && room_for(turn, unit, pickup.item) > 0 ? 0 : -1;
  });
}

const Pickup* pickup_at_hand(const Turn& turn, const Unit& unit, ItemIndex item) {
  return best_pickup(turn, unit, item, [&](const Pickup& pickup) {
    if (!reaches(turn, unit, unit.position, pickup)) return -1;
    return room_for(turn, unit, pickup.item) > 0 ? 0 : 1;
  });
}

void share_pickups(const Turn& turn) {
  for (Pickup& pickup : turn.world.pickups) {
    if (runs_out(pickup.wait)) {
      pickup.count = 0;
      if (pickup.spot > 0) stock(turn, pickup);
    }
    if (pickup.count > 0) share(turn, pickup);
  }
  std::erase_if(turn.world.pickups, [](const Pickup& pickup) { return pickup.count == 0 && pickup.wait == 0; });
}

}  // namespace riposte::sim
