#include "sim/state/validate.hpp"

#include <string>
#include <utility>

#include "sim/state/derived_stats.hpp"
#include "sim/state/fields.hpp"

namespace riposte::sim {
namespace {

template <class T>
bool in_range(T value, T least, T most) {
  return least <= value && value <= most;
}

bool is_wrapped(Angle angle) { return angle >= Angle{} && angle < full_turn; }

bool is_within(const Vec3& v, Fixed reach) {
  return in_range(v.x, -reach, reach) && in_range(v.y, -reach, reach) && in_range(v.z, -reach, reach);
}

bool is_valid(const Input& input) {
  return in_range(input.move_x, -max_move_input, max_move_input) &&
         in_range(input.move_z, -max_move_input, max_move_input) && is_wrapped(input.aim_yaw) &&
         in_range(input.aim_pitch, -quarter_turn, quarter_turn) && in_range(input.rewind, 0, 1'000'000);
}

bool is_count(std::int32_t value) { return in_range(value, 0, 2'000'000'000); }

/// Every 32-bit signed field but the move input is a count, which is never negative and has room to rise.
template <class Record>
bool has_valid_counts(const Record& record) {
  bool sound = true;
  visit_fields(record, [&]<class Value>(const Field& field, const Value& value) {
    if constexpr (std::is_same_v<Value, std::int32_t>) {
      sound = sound && (is_count(value) || field.name.starts_with("input.move"));
    } else if constexpr (Array<Value>) {
      sound = sound && std::ranges::all_of(value, is_count);
    }
  });
  return sound;
}

bool is_valid(const AiState& ai, const Arena& arena, const Definitions& definitions) {
  if (!definitions.ais.has(ai.profile) || !definitions.ais.has(ai.first_profile) || ai.mood > Mood::returning ||
      ai.plan > Plan::rule)
    return false;
  if (ai.plan == Plan::rule && ai.rule >= definitions.ais[ai.profile].rules.size()) return false;
  if (ai.route > arena.routes.size() || (ai.route > 0 && ai.stop >= arena.routes[ai.route - 1].stops.size())) {
    return false;
  }
  return is_within(ai.post, world_reach) && is_within(ai.detour, world_reach);
}

bool has_valid_movement(const Unit& unit) {
  return in_range(unit.velocity_y, -max_fall_speed, max_fall_speed) &&
         is_within(unit.move_input, one + millimetres(1)) && is_within(unit.stride, world_reach * 3) &&
         is_within(unit.knockback, world_reach) && is_within(unit.ledge, world_reach) &&
         unit.ease_left <= unit.ease_length;
}

bool is_valid(const Machine& machine, const Definitions& definitions) {
  const Use& use = machine.use;
  return definitions.states.has(machine.state) && definitions.skills.has(use.skill) && has_valid_counts(machine) &&
         in_range<StateTime>(machine.before, 0, machine.time) &&
         machine.time <= end_of_pass(machine, definitions.states[machine.state]) &&
         in_range<StateTime>(use.charge, 0, definitions.skills[use.skill].charge_time * Decimal::scale);
}

bool has_valid_machines(const Unit& unit, const Definitions& definitions) {
  std::size_t least = 0;
  for (const Machine& machine : machines_of(unit)) {
    if (!in_range<std::size_t>(machine.layer, least, least == 0 ? 0 : max_layers - 1) ||
        !is_valid(machine, definitions))
      return false;
    least = machine.layer + std::size_t{1};
  }
  return true;
}

bool is_valid(const Source& source, const Definitions& definitions) {
  const auto is_up_to = [](Decimal value, std::int64_t most) { return in_range(value, {}, Decimal::whole(most)); };
  return definitions.skills.has(source.skill) && is_up_to(source.power, 1000) &&
         is_up_to(source.phy_atk, most_points) && is_up_to(source.magic_atk, most_points) &&
         is_up_to(source.crit_rate, 100) && is_up_to(source.crit_multiplier, 1000);
}

bool is_valid(const Status& status, const Definitions& definitions) {
  if (!definitions.effects.has(status.effect) || !is_valid(status.source, definitions)) return false;
  const Effect& effect = definitions.effects[status.effect];
  return has_valid_counts(status) && in_range(status.stacks, 1, effect.max_stacks) &&
         in_range<ExactTime>(status.left, 0, status.is_passive ? 0 : effect.duration) &&
         in_range<ExactTime>(status.pulse_in, -Decimal::scale, effect.period + Decimal::scale) &&
         in_range<std::int64_t>(status.owed.raw, 0, Decimal::scale - 1);
}

bool is_valid(const ItemStack& stack, const Definitions& definitions) {
  if (!definitions.items.has(stack.item) || stack.item == ItemIndex::none) return false;
  const Item& item = definitions.items[stack.item];
  return in_range(stack.count, 1, item.stack) && in_range(stack.loaded, 0, item.magazine);
}

bool are_valid(const std::vector<ItemStack>& inventory, const Definitions& definitions) {
  return std::ranges::all_of(inventory, [&](const ItemStack& b) { return is_valid(b, definitions); }) &&
         std::ranges::adjacent_find(inventory, std::ranges::greater_equal{}, &ItemStack::item) == inventory.end();
}

bool is_valid(const Build& build, const Definitions& definitions) {
  const auto changes = [&](const Perk& perk) {
    const std::int64_t least = perk.operation == Operation::multiply ? 0 : -most_points;
    return definitions.items.has(perk.item) && number(perk.stat) < stat_count && perk.operation <= Operation::replace &&
           in_range(perk.value, Decimal::whole(least), Decimal::whole(most_points));
  };
  const auto fills = [&](const SlottedSkill& s) {
    return number(s.slot) < definitions.slots.size() && definitions.skills.has(s.skill) &&
           in_range(s.level, 0, max_level);
  };
  return build.perks.size() <= stat_count + max_inventory * max_item_modifiers && build.items.size() <= max_inventory &&
         build.skills.size() <= max_unit_skills && (build.has_items || build.items.empty()) &&
         std::ranges::all_of(build.perks, changes) && std::ranges::all_of(build.skills, fills) &&
         are_valid(build.items, definitions);
}

bool has_valid_past(const Unit& unit, const Definitions& definitions) {
  const auto counts = [&](const StatCounter& t) {
    return has_valid_counts(t) && t.of <= StatCounter::Of::uses &&
           t.subject < (t.of == StatCounter::Of::kills ? definitions.unit_types.size() : definitions.items.size());
  };
  const auto stands = [&](const PoseSample& pose) {
    return is_within(pose.position, world_reach) &&
           in_range(pose.crouch_depth, zero, definitions.unit_types[unit.type].height);
  };
  return std::ranges::all_of(unit.counters, counts) && std::ranges::all_of(unit.pose_history, stands) &&
         std::ranges::is_sorted(unit.pose_history, {}, &PoseSample::tick);
}

bool has_valid_kit(const Unit& unit, const Definitions& definitions) {
  const std::vector<Supply>& supplies = definitions.unit_types[unit.type].supplies;
  const auto holds = [&](const ResourcePool& pool, const Supply& supply) {
    return has_valid_counts(pool) && in_range<std::int64_t>(pool.amount, 0, supply.max.raw * definitions.tick_rate);
  };
  const auto runs = [](const Cooldown& c) { return has_valid_counts(c) && c.spent > 0 && c.left > 0 && c.length > 0; };
  const auto sound = [&](const auto& record) { return is_valid(record, definitions); };
  return unit.levels_gained < max_level && std::ranges::equal(unit.resources, supplies, holds) &&
         std::ranges::all_of(unit.cooldowns, runs) && std::ranges::all_of(unit.statuses, sound) &&
         std::ranges::is_sorted(unit.statuses, {}, &Status::effect) && are_valid(unit.inventory, definitions) &&
         is_valid(unit.build, definitions);
}

bool is_valid(const Projectile& projectile, const Definitions& definitions) {
  const auto is_held = [](const Victim& v) { return has_valid_counts(v) && is_within(v.offset, world_reach); };
  return definitions.projectiles.has(projectile.type) && is_valid(projectile.source, definitions) &&
         has_valid_counts(projectile) && projectile.stage < Stage::gone &&
         is_within(projectile.position, world_reach) && is_within(projectile.offset, world_reach) &&
         is_within(projectile.heading, one + millimetres(10)) && in_range(projectile.speed, zero, max_fall_speed) &&
         in_range(projectile.flown, zero, world_reach * 4) &&
         std::ranges::is_sorted(projectile.victims, {}, &Victim::unit) &&
         std::ranges::all_of(projectile.victims, is_held);
}

bool has_valid_entities(const World& world, const Definitions& definitions) {
  const auto lies_soundly = [&](const Pickup& pickup) {
    return has_valid_counts(pickup) && is_valid(ItemStack{pickup.item, 1, pickup.loaded}, definitions) &&
           is_within(pickup.position, world_reach) && pickup.spot <= definitions.arenas[world.arena].pickups.size();
  };
  const auto are_in_order = [&](const auto& things) {
    EntityId previous = EntityId::none;
    return std::ranges::all_of(things,
                               [&](const auto& thing) { return std::exchange(previous, thing.id) < thing.id; }) &&
           previous <= world.last_entity;
  };
  return are_in_order(world.pickups) && are_in_order(world.projectiles) &&
         std::ranges::all_of(world.pickups, lies_soundly) &&
         std::ranges::all_of(world.projectiles, [&](const Projectile& p) { return is_valid(p, definitions); });
}

bool is_in_world(const Vec3& position, const Arena& arena) {
  return is_within(position, world_reach) && position.y >= arena.bottom();
}

/// The part of `unit` that is out of range, if any.
const char* invalid_part(const Unit& unit, const Arena& arena, const Definitions& definitions) {
  if (!definitions.unit_types.has(unit.type)) return "type";
  const UnitType& type = definitions.unit_types[unit.type];
  if (!has_valid_machines(unit, definitions)) return "state or time";
  if (!has_valid_counts(unit)) return "timers";
  if (!has_valid_kit(unit, definitions)) return "items, effects or resources";
  DerivedStats derived;
  derive_stats(unit, definitions, derived);
  if (unit.hp > derived.attributes.hp) return "hp";
  if (!is_in_world(unit.position, arena) || !is_in_world(unit.home, arena)) return "position";
  if (!in_range(unit.crouch_depth, zero, type.height) || !arena.fits(unit.position, body_of(unit, type))) return "body";
  if (!std::ranges::all_of(std::array{unit.yaw, unit.home_yaw, unit.bearing, unit.history.flick}, is_wrapped))
    return "yaw";
  if (!has_valid_movement(unit)) return "movement";
  if (!is_valid(unit.input)) return "input";
  if (!has_valid_past(unit, definitions)) return "tallies or past poses";
  if (!is_valid(unit.ai, arena, definitions)) return "AI";
  constexpr std::int64_t most_damage = std::int64_t{1} << 62;
  if (!in_range<std::int64_t>(unit.match_stats.damage_dealt, 0, most_damage) ||
      !in_range<std::int64_t>(unit.match_stats.damage_taken, 0, most_damage)) {
    return "figures";
  }
  return nullptr;
}

Error unit_error(UnitId id, const std::string& fault) {
  return Error{"unit " + std::to_string(number(id)) + " " + fault};
}

}  // namespace

Result<> validate(const World& world, const Definitions& definitions) {
  if (!definitions.arenas.has(world.arena) || !definitions.modes.has(world.mode) || !has_valid_counts(world) ||
      world.wave > std::ssize(definitions.modes[world.mode].waves)) {
    return Error{"the arena, the mode or the wave is out of range"};
  }
  UnitId previous = UnitId::none;
  for (const Unit& unit : world.units) {
    if (unit.id <= previous || unit.id > world.last_id) return unit_error(unit.id, "is out of order");
    previous = unit.id;
  }
  for (const std::vector<Unit>* units : {&world.units, &world.retired}) {
    for (const Unit& unit : *units) {
      if (const char* part = invalid_part(unit, definitions.arenas[world.arena], definitions))
        return unit_error(unit.id, std::string("has its ") + part + " out of range");
    }
  }
  if (!std::ranges::is_sorted(world.hit_records, {}, &HitRecord::key) ||
      !std::ranges::all_of(world.hit_records, has_valid_counts<HitRecord>) ||
      !std::ranges::is_sorted(world.scores, {}, &Score::team) ||
      !std::ranges::all_of(world.scores, has_valid_counts<Score>)) {
    return Error{"the strikes' victims or the scores are out of order or out of range"};
  }
  if (!has_valid_entities(world, definitions)) return Error{"a projectile or a pickup is out of order or out of range"};
  return Done{};
}

Result<> validate_commands(const Commands& commands, const World& world, const Definitions& definitions) {
  const Arena& arena = definitions.arenas[world.arena];
  UnitId last = world.last_id;
  for (const Spawn& spawn : commands.spawns) {
    if (spawn.id <= last) return unit_error(spawn.id, "spawns with an id that is already used");
    last = spawn.id;
    if (!definitions.unit_types.has(spawn.type) || !is_within(spawn.position, world_reach) || !is_wrapped(spawn.yaw) ||
        !definitions.ais.has(spawn.ai) || spawn.respawn_delay < 0 || spawn.route > arena.routes.size() ||
        !in_range(spawn.level, 1, max_level) || !is_valid(spawn.character.build, definitions) ||
        std::ranges::any_of(spawn.character.stocks, [](const Stock& stock) { return stock.amount < Decimal{}; })) {
      return unit_error(spawn.id, "spawns with a value out of range");
    }
  }
  for (const Handover& handover : commands.handovers) {
    if (!definitions.ais.has(handover.ai)) return unit_error(handover.unit, "is handed to an AI that there is not");
  }
  for (const UnitInput& command : commands.inputs) {
    if (!is_valid(command.input)) return unit_error(command.unit, "has an input out of range");
  }
  return Done{};
}

}  // namespace riposte::sim
