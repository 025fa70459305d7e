#include "predict/carried.hpp"

#include "predict/limits.hpp"
#include "sim/collision/collision_world.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/modes/teams.hpp"
#include "sim/modes/timers.hpp"
#include "sim/state/derived_stats.hpp"
#include "sim/state/variables.hpp"

namespace riposte::predict {
namespace {

Fixed from_steps(std::int32_t steps) { return Fixed::ratio(steps, wire::steps_per_metre); }
Vec3 from_steps(const std::array<std::int32_t, 3>& v) { return {from_steps(v[0]), from_steps(v[1]), from_steps(v[2])}; }
Angle from_steps(std::int32_t angle, int steps) { return Angle{angle * full_turn.raw} / steps; }

/// Whether `place` is one of `list`, and not its blank first.
template <class List>
bool is_named(std::uint32_t place, const List& list) {
  return place > 0 && place < list.size();
}

void put_in_hand(sim::Unit& unit, sim::ItemIndex weapon, const sim::Definitions& definitions) {
  if (weapon != sim::ItemIndex::none && sim::find_stack(unit, weapon) == nullptr) {
    unit.inventory.push_back({weapon, 1, definitions.items[weapon].magazine});
    std::ranges::sort(unit.inventory, {}, &sim::ItemStack::item);
  }
  for (sim::ItemStack& stack : unit.inventory) {
    if (definitions.items[stack.item].kind == sim::ItemKind::weapon) stack.equipped = stack.item == weapon;
  }
  sim::update_derived_stats(unit, definitions);
}

sim::Unit fresh_unit(const wire::VisibleUnit& seen, const sim::Definitions& definitions) {
  sim::Unit unit{.type = sim::UnitTypeIndex{seen.type}, .levels_gained = seen.levels_gained};
  sim::equip_new_unit(unit, definitions);
  put_in_hand(unit, sim::ItemIndex{seen.weapon}, definitions);
  const sim::UnitType& type = definitions.unit_types[unit.type];
  for (std::size_t i = 0; i < unit.resources.size(); ++i)
    unit.resources[i].amount = type.resource_defs[i].max.raw * definitions.tick_rate;
  for (const sim::SlottedSkill& slotted : unit.derived.skills) {
    const sim::Skill& skill = definitions.skills[slotted.skill];
    const Ticks length = skill.at(slotted.level).cooldown;
    if (length > short_cooldown_seconds * definitions.tick_rate)
      unit.cooldowns.push_back({number(slotted.skill), skill.charges, length, length});
  }
  std::ranges::sort(unit.cooldowns, {}, &sim::Cooldown::key);
  return unit;
}

void set_speeds(const wire::VisibleUnit& seen, int tick_rate, sim::Attributes& attributes) {
  const auto bounded = [](std::int32_t raw, std::int64_t least) {
    return Decimal{std::clamp<std::int64_t>(raw, least, 1000 * Decimal::scale)};
  };
  attributes.attack_speed = bounded(seen.attack_speed, 1);
  attributes.skill_speed = bounded(seen.skill_speed, 1);
  attributes.cast_speed = bounded(seen.cast_speed, 1);
  if (attributes.move_speed.raw == seen.move_speed) return;
  attributes.move_speed = bounded(seen.move_speed, 0);
  attributes.stride = Fixed::from(attributes.move_speed) / tick_rate;
}

sim::Machine carried_machine(const wire::VisibleMachine& seen, std::uint8_t layer, const sim::Unit& unit,
                             const sim::Definitions& definitions) {
  const sim::State& state = definitions.states[sim::StateIndex{seen.state}];
  const sim::StateTime time = std::min(seen.time, state.end);
  sim::Machine machine{.state = sim::StateIndex{seen.state},
                       .before = std::max<sim::StateTime>(0, time - seen.speed),
                       .time = time,
                       .entries = seen.entries,
                       .stopped = seen.speed == 0 && unit.freeze == 0 && !unit.alive(),
                       .repeats = time >= state.repeat.to ? state.repeat.times : 0,
                       .layer = layer,
                       .use = {.skill = sim::SkillIndex{seen.skill}, .level = 1}};
  const sim::StateTime usual = sim::paced(sim::speed_in(unit.attributes(), state), one - unit.time.lag);
  if (seen.speed > 0 && seen.speed != usual && unit.freeze == 0)
    machine.haste = std::min(Fixed::ratio(seen.speed - usual, usual), Fixed::whole(128));
  return machine;
}

void set_machines(const wire::VisibleUnit& seen, const sim::Definitions& definitions, sim::Unit& unit) {
  unit.machine = carried_machine(seen.machines[0], 0, unit, definitions);
  unit.layers.clear();
  for (std::uint8_t layer = 1; layer < sim::max_layers; ++layer) {
    if (seen.machines.at(layer).running)
      unit.layers.push_back(carried_machine(seen.machines.at(layer), layer, unit, definitions));
  }
}

/// What formulas may ask of it. It has only the effects whose stacks are counted, and they never pulse.
void set_marks(const wire::VisibleUnit& seen, Tick now, const sim::Definitions& definitions, sim::Unit& unit) {
  sim::Tags of_states;
  for (const sim::Machine& machine : sim::machines_of(unit)) of_states.add(definitions.states[machine.state].tags);
  unit.derived.tags.mask |= seen.tags & ~of_states.mask;
  for (const wire::VisibleTag& more : seen.more_tags) {
    if (const auto tag = static_cast<sim::Tag>(more.tag); !of_states.has(tag)) unit.derived.tags.add(tag);
  }
  for (const wire::VisibleVariable& held : seen.variables)
    sim::store_in(unit.variables, definitions, {sim::VariableIndex{held.variable}, 0, {held.value}});
  for (const wire::VisibleEffect& effect : seen.effects) {
    const sim::EffectIndex index{effect.effect};
    const auto place = std::ranges::upper_bound(unit.statuses, index, {}, &sim::Status::effect);
    const bool is_passive = place != unit.statuses.begin() && place[-1].effect == index && place[-1].is_passive;
    if (!definitions.effects[index].is_counted || is_passive) continue;
    unit.statuses.insert(place, {.effect = index,
                                 .source = {.power = Decimal::whole(1)},
                                 .stacks = std::clamp(effect.stacks, 1, definitions.effects[index].max_stacks),
                                 .left = effect.ends > now ? (effect.ends - now) * Decimal::scale : 0,
                                 .pulse_in = sim::most_points * Decimal::scale});
  }
  const std::int64_t max_hp = std::int64_t{definitions.unit_types[unit.type].attributes.hp} + seen.hp_bonus;
  unit.derived.attributes.hp = static_cast<std::int32_t>(std::clamp<std::int64_t>(max_hp, 1, sim::most_points));
}

/// Its own time scale is what is left of the one shown, once the match's is taken out.
void set_time(const wire::VisibleUnit& seen, const sim::World& exact, sim::Unit& unit) {
  const Fixed slowest = Fixed::from(sim::slowest_time);
  const Fixed share = std::clamp(Fixed::ratio(seen.time_scale, wire::time_per_tick), slowest, one);
  const Fixed shared = seen.id == exact.slow_motion.spared ? one : std::max(slowest, one - exact.time.lag);
  unit.time.lag = one - share;
  unit.derived.attributes.time_scale = std::min(one, share / shared).to_decimal();
}

void set_motion(const wire::VisibleUnit& seen, const sim::World& exact, const sim::Definitions& definitions,
                sim::Unit& unit) {
  const sim::Arena& arena = definitions.arenas.back();
  const sim::UnitType& type = definitions.unit_types[unit.type];
  unit.position = from_steps(std::array{seen.x, seen.y, seen.z});
  unit.yaw = from_steps(seen.yaw, wire::yaw_steps);
  unit.crouch_depth = std::min(from_steps(seen.stoop), type.height);
  unit.airborne = !seen.grounded;
  // Its rounded height may be a little under the slope that it stands on.
  if (seen.grounded && !arena.is_open_floor())
    unit.position.y = std::max(unit.position.y - from_steps(4),
                               sim::CollisionWorld(arena, exact.variables)
                                   .ground_under(unit.position, sim::body_of(unit, type), from_steps(4)));
  unit.velocity_y = std::clamp(Fixed::ratio(seen.rise, wire::rise_steps), -sim::max_fall_speed, sim::max_fall_speed);
  unit.knockback = from_steps(std::array{seen.knockback_x, 0, seen.knockback_z});
  unit.knockback_left = seen.knockback_left;
  unit.input = carried_input(seen);
  if (seen.move_share > 0) sim::steer_by(arena, unit, unit.input);
}

void set_body(const wire::VisibleUnit& seen, sim::Unit& unit) {
  if (seen.attachment != 0) unit.parent = seen.parent;
  unit.attachment = sim::AttachmentIndex{seen.attachment};
  unit.align_left = seen.align_left;
  unit.rebounds = seen.rebounds;
  unit.rebound = Fixed::from({seen.rebound});
  for (const wire::VisiblePart& part : seen.part_damage)
    unit.part_damage.push_back({sim::PartIndex{part.part}, part.damage});
}

/// A unit's speed is not sent. It has gone from `before`, if that is known, toward the one that its controls ask for.
Vec3 stride_of(const sim::Unit& unit, const Vec3* before, std::int64_t elapsed, const sim::Definitions& definitions) {
  const sim::Attributes& attributes = unit.attributes();
  Fixed share = unit.alive() ? definitions.states[unit.machine.state].move : zero;
  for (const sim::Machine& machine : sim::machines_of(unit))
    share = share * definitions.states[machine.state].move_scale;
  const Vec3 wanted = unit.move_input * (attributes.stride * std::min(share, Fixed::whole(sim::max_pace)));
  const std::optional<Fixed>& acceleration = unit.airborne ? attributes.air_acceleration : attributes.acceleration;
  if (before == nullptr || !acceleration || elapsed > definitions.tick_rate) return wanted;
  return *before + limited(wanted - *before, *acceleration * (unit.freeze > 0 ? 0 : elapsed));
}

void store_variable(std::uint32_t variable, std::uint32_t team, std::int64_t value, const sim::Definitions& definitions,
                    std::vector<sim::VariableValue>& values) {
  const bool is_teams = definitions.variables.at(variable).scope == sim::VariableScope::team;
  sim::store_in(values, definitions,
                {sim::VariableIndex{variable}, static_cast<std::uint16_t>(is_teams ? team : 0), {value}});
}

template <class Held>
bool has_variables(const std::vector<Held>& held, const sim::Definitions& definitions) {
  return std::ranges::all_of(held, [&](const Held& each) { return is_named(each.variable, definitions.variables); });
}

}  // namespace

bool is_covered(const wire::VisibleWorld& world, const wire::Own& own, const sim::Definitions& definitions) {
  const auto has_machine = [&](const wire::VisibleMachine& machine) {
    return machine.state < definitions.states.size() && machine.skill < definitions.skills.size();
  };
  const auto has_effect = [&](const wire::VisibleEffect& each) { return is_named(each.effect, definitions.effects); };
  const auto has_timer = [&](const wire::VisibleTimer& each) { return is_named(each.timer, definitions.timers); };
  const auto has_unit = [&](const wire::VisibleUnit& unit) {
    return unit.type < definitions.unit_types.size() && unit.weapon < definitions.items.size() &&
           unit.levels_gained < sim::max_level && unit.attachment < definitions.attachments.size() &&
           std::ranges::all_of(unit.machines, has_machine) && std::ranges::all_of(unit.effects, has_effect) &&
           has_variables(unit.variables, definitions);
  };
  const auto has_thing = [&](const wire::VisibleThing& thing) {
    const bool is_pickup = thing.stage == wire::ThingStage::pickup;
    return thing.type > 0 && thing.type < (is_pickup ? definitions.items.size() : definitions.projectiles.size()) &&
           thing.skill < definitions.skills.size();
  };
  return std::ranges::all_of(world.units, has_unit) && std::ranges::all_of(world.things, has_thing) &&
         std::ranges::all_of(world.scoreboard.timers, has_timer) &&
         has_variables(world.scoreboard.variables, definitions) && has_variables(own.variables, definitions);
}

sim::Input carried_input(const wire::VisibleUnit& seen) {
  sim::Input input{.held = seen.held,
                   .aim_yaw = from_steps(seen.aim_yaw, wire::aim_steps),
                   .aim_pitch = from_steps(seen.aim_pitch, wire::aim_steps)};
  if (seen.move_share == 0) return input;
  const Vec3 move =
      forward(from_steps(seen.move_yaw, wire::move_yaw_steps)) * Fixed::ratio(seen.move_share, wire::move_share_steps);
  input.move_x = static_cast<std::int32_t>(move.x.to_decimal().raw);
  input.move_z = static_cast<std::int32_t>(move.z.to_decimal().raw);
  return input;
}

void CarriedUnits::make(const wire::VisibleWorld& view, const sim::World& exact, const sim::Definitions& definitions,
                        std::vector<sim::Unit>& units) {
  units.resize(view.units.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    sim::Unit& unit = units[i];
    make_unit(view.units[i], exact, definitions, unit);
    const auto known = std::ranges::lower_bound(strides_, unit.id, {}, &std::pair<UnitId, Vec3>::first);
    const bool is_known = known != strides_.end() && known->first == unit.id;
    unit.stride = stride_of(unit, is_known ? &known->second : nullptr, view.tick - tick_, definitions);
    if (definitions.unit_types[unit.type].turning_radius) {
      const Fixed speed =
          std::clamp(Fixed::ratio(view.units[i].forward_speed, wire::rise_steps), -sim::world_reach, sim::world_reach);
      unit.stride = forward(unit.yaw) * (speed / definitions.tick_rate);
    }
  }
  tick_ = view.tick;
  strides_.clear();
  for (const sim::Unit& unit : units) strides_.emplace_back(unit.id, unit.stride);
}

void CarriedUnits::make_unit(const wire::VisibleUnit& seen, const sim::World& exact,
                             const sim::Definitions& definitions, sim::Unit& unit) {
  const auto [fresh, is_new] = fresh_.try_emplace({seen.type, seen.levels_gained, seen.weapon});
  if (is_new) fresh->second = fresh_unit(seen, definitions);
  unit = fresh->second;
  unit.id = seen.id;
  unit.team = seen.team;
  unit.seat = seen.seat;
  unit.hp = seen.hp;
  unit.lock = seen.lock;
  unit.switches = seen.switches;
  unit.freeze = seen.freeze;
  for (sim::Status& passive : unit.statuses) passive.source.unit = seen.id;
  set_speeds(seen, definitions.tick_rate, unit.derived.attributes);
  if (exact.may_slow_time(definitions)) set_time(seen, exact, unit);
  set_machines(seen, definitions, unit);
  set_marks(seen, exact.tick, definitions, unit);
  set_motion(seen, exact, definitions, unit);
  set_body(seen, unit);
}

sim::Projectile carried_projectile(const wire::VisibleThing& seen, const sim::World& world,
                                   const sim::Definitions& definitions) {
  const sim::SkillIndex skill{seen.skill};
  const Vec3 velocity =
      from_steps(seen.velocity) * (one / std::max(Fixed::from(sim::slowest_time), one - world.time.lag));
  const auto ticks = [](std::int64_t count) { return static_cast<Ticks>(std::clamp<std::int64_t>(count, 0, 1 << 30)); };
  sim::Projectile projectile{.id = seen.id,
                             .type = sim::ProjectileIndex{seen.type},
                             .source = {seen.owner, seen.team, skill, 1, Decimal::whole(1)},
                             .stage = sim::Stage{number(seen.stage)},
                             .wait = ticks(seen.starts - world.tick),
                             .age = ticks(world.tick - seen.starts),
                             .position = from_steps(seen.position),
                             .heading = velocity == Vec3{} ? Vec3{.z = one} : normalized(velocity),
                             .speed = std::min(length(velocity), sim::max_fall_speed),
                             .target = seen.target};
  if (const sim::Unit* owner = world.find(seen.owner))
    projectile.source = sim::source_of(*owner, definitions, skill, 1);
  const sim::ProjectileType& type = definitions.projectiles[projectile.type];
  if (type.shape != sim::AreaShape::sphere) projectile.heading = forward(from_steps(seen.yaw, wire::yaw_steps));
  const bool is_stuck = projectile.stage == sim::Stage::stuck;
  if (is_stuck) projectile.wait = type.stick;
  const sim::Unit* host = is_stuck || type.kind == sim::ProjectileKind::aura ? world.find(seen.target) : nullptr;
  if (host != nullptr) projectile.offset = projectile.position - host->position;
  return projectile;
}

void carry_variables(const wire::Scoreboard& board, const sim::Definitions& definitions, sim::World& world) {
  for (const wire::BoardVariable& held : board.variables) {
    const sim::VariableScope scope = definitions.variables.at(held.variable).scope;
    if (scope != sim::VariableScope::unit)
      store_variable(held.variable, held.owner, held.value, definitions, world.variables);
  }
}

void carry_standing(const wire::Scoreboard& board, const wire::Own& own, const sim::Definitions& definitions,
                    sim::Unit& unit, sim::World& world) {
  for (const wire::VisibleVariable& held : own.variables) {
    const bool is_its_own = definitions.variables.at(held.variable).scope == sim::VariableScope::unit;
    store_variable(held.variable, unit.team, held.value, definitions, is_its_own ? unit.variables : world.variables);
  }
  for (const wire::TeamScore& score : board.scores) sim::score_of(world, score.team).points = score.points;
  for (const wire::VisibleTimer& running : board.timers)
    sim::start_timer(world, sim::TimerIndex{running.timer},
                     std::max<std::int64_t>(0, running.ends - world.tick) * Decimal::scale);
  world.wave = board.wave;
}

sim::Pickup carried_pickup(const wire::VisibleThing& seen, const sim::Definitions& definitions) {
  const sim::ItemIndex item{seen.type};
  const std::vector<sim::PickupSpot>& spots = definitions.arenas.back().pickups;
  sim::Pickup pickup{seen.id, item, seen.count, definitions.items[item].magazine, from_steps(seen.position)};
  // An arena's own pickups are laid before anything else, so their ids are their spots.
  if (number(seen.id) <= spots.size()) {
    pickup.spot = number(seen.id);
    pickup.position = spots[pickup.spot - 1].position;
  }
  return pickup;
}

}  // namespace riposte::predict
