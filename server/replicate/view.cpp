#include "replicate/view.hpp"

#include "replicate/emptied.hpp"
#include "sim/abilities/skill_use.hpp"
#include "sim/fsm/carry.hpp"
#include "wire/limits.hpp"

namespace riposte::replicate {
namespace {

static_assert(wire::time_per_tick == Decimal::scale);
static_assert(wire::masked_tags == sim::masked_tags && wire::most_described_tags == sim::max_tags);
static_assert(wire::max_visible_units == sim::max_units);
static_assert(wire::most_described_parts == sim::max_unit_parts);
static_assert(wire::max_visible_things == sim::max_projectiles + sim::max_pickups);
static_assert(wire::max_visible_effects == sim::max_statuses + sim::max_inventory + 1);

std::int32_t scaled_to(Fixed value, int steps) {
  return static_cast<std::int32_t>(shift_rounded(Wide{value.raw} * steps, Fixed::fraction_bits));
}

std::int32_t to_steps(Fixed metres) { return scaled_to(metres, wire::steps_per_metre); }

std::int32_t to_steps(Angle angle, int steps) {
  return static_cast<std::int32_t>(divide_rounded(angle.raw * steps, full_turn.raw) % steps);
}

std::array<std::int32_t, 3> to_steps(const Vec3& v) { return {to_steps(v.x), to_steps(v.y), to_steps(v.z)}; }

void add_tags(wire::VisibleUnit& seen, const sim::Unit& unit, const sim::Definitions& definitions) {
  // An empty magazine is for its own player to know.
  seen.tags = sim::UnitTags(unit, definitions).mask() & ~sim::empty_tag;
  if (definitions.tags.size() <= sim::masked_tags) return;
  const auto add = [&](const sim::Tags& tags) {
    for (const sim::Tag tag : tags.more) {
      const auto place = std::ranges::lower_bound(seen.more_tags, tag, {}, &wire::VisibleTag::tag);
      if (place == seen.more_tags.end() || place->tag != tag) seen.more_tags.insert(place, {tag});
    }
  };
  add(unit.derived.tags);
  for (const sim::Machine& machine : sim::machines_of(unit)) add(definitions.states[machine.state].tags);
}

void add_kit(wire::VisibleUnit& seen, const sim::Unit& unit, Tick now, const sim::Definitions& definitions) {
  for (const sim::Machine& machine : sim::machines_of(unit))
    seen.machines.at(machine.layer) = replicate::view_of(machine, unit, definitions);
  seen.hp_bonus = unit.attributes().hp - definitions.unit_types[unit.type].attributes.hp;
  seen.levels_gained = unit.levels_gained;
  seen.weapon = number(unit.derived.weapon);
  seen.master = unit.master;
  seen.shield =
      static_cast<std::int32_t>(std::min<std::int64_t>(sim::shield_of(unit), std::numeric_limits<std::int32_t>::max()));
  for (const sim::Status& status : unit.statuses) {
    const auto left = static_cast<Ticks>(std::max<std::int64_t>(1, divide_rounded(status.left, Decimal::scale)));
    seen.effects.push_back({number(status.effect), status.stacks, status.left == 0 ? Tick{} : now + left});
  }
}

void add_motion(wire::VisibleUnit& seen, const sim::Unit& unit) {
  if (unit.move_input != Vec3{}) {
    seen.move_yaw = to_steps(unit.bearing, wire::move_yaw_steps);
    seen.move_share = std::max(1, scaled_to(length(unit.move_input), wire::move_share_steps));
  }
  seen.held = unit.input.held;
  seen.rise = scaled_to(unit.velocity_y, wire::rise_steps);
  seen.freeze = unit.freeze;
  if (unit.knockback_left > 0) {
    seen.knockback_x = to_steps(unit.knockback.x);
    seen.knockback_z = to_steps(unit.knockback.z);
    seen.knockback_left = unit.knockback_left;
  }
  const auto raw = [](Decimal value) { return static_cast<std::int32_t>(value.raw); };
  const sim::Attributes& attributes = unit.attributes();
  seen.move_speed = raw(attributes.move_speed);
  seen.attack_speed = raw(attributes.attack_speed);
  seen.skill_speed = raw(attributes.skill_speed);
  seen.cast_speed = raw(attributes.cast_speed);
}

void add_body(wire::VisibleUnit& seen, const sim::Unit& unit, const sim::Definitions& definitions) {
  seen.parent = unit.parent;
  seen.attachment = number(unit.attachment);
  seen.align_left = unit.align_left;
  seen.rebounds = unit.rebounds;
  seen.rebound = scaled_to(unit.rebound, Decimal::scale);
  if (definitions.unit_types[unit.type].turning_radius)
    seen.forward_speed = scaled_to(dot(unit.stride, forward(unit.yaw)) * definitions.tick_rate, wire::rise_steps);
  for (const sim::PartDamage& damage : unit.part_damage)
    seen.part_damage.push_back({number(damage.part), damage.points});
}

void view_unit(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions,
               wire::VisibleUnit& seen) {
  seen = {.id = unit.id,
          .type = number(unit.type),
          .team = unit.team,
          .seat = unit.seat,
          .x = to_steps(unit.position.x),
          .y = to_steps(unit.position.y),
          .z = to_steps(unit.position.z),
          .yaw = to_steps(unit.yaw, wire::yaw_steps),
          .aim_yaw = to_steps(unit.input.aim_yaw, wire::aim_steps),
          .aim_pitch = to_steps(unit.input.aim_pitch, wire::aim_steps),
          .hp = unit.hp,
          .grounded = !unit.airborne,
          .stoop = to_steps(unit.crouch_depth),
          .switches = unit.switches,
          .lock = unit.lock,
          .effects = emptied(seen.effects),
          .more_tags = emptied(seen.more_tags),
          .variables = emptied(seen.variables),
          .time_scale = scaled_to(one - unit.time.lag, wire::time_per_tick),
          .is_stealthy = unit.attributes().stealth.raw > 0,
          .part_damage = emptied(seen.part_damage)};
  add_kit(seen, unit, world.tick, definitions);
  add_tags(seen, unit, definitions);
  if (definitions.variables.size() > 1) add_variables(unit, world, definitions, sim::SeenBy::all, seen.variables);
  add_motion(seen, unit);
  add_body(seen, unit, definitions);
}

}  // namespace

wire::VisibleMachine view_of(const sim::Machine& machine, const sim::Unit& unit, const sim::Definitions& definitions) {
  const sim::State& state = definitions.states[machine.state];
  const bool stands = unit.pace() == zero || machine.stopped || machine.time == state.end;
  const sim::StateTime speed = sim::paced(sim::hastened(sim::speed_in(unit.attributes(), state), machine), unit.pace());
  return {.running = true,
          .state = number(machine.state),
          .entries = static_cast<std::uint8_t>(machine.entries),
          .time = machine.time,
          .speed = stands ? 0 : static_cast<std::int32_t>(speed),
          .skill = number(machine.use.skill)};
}

wire::VisibleThing view_of(const sim::Projectile& projectile, const sim::World& world,
                           const sim::Definitions& definitions) {
  const bool is_round = definitions.projectiles[projectile.type].shape == sim::AreaShape::sphere;
  const Tick now = world.tick;
  const auto age = static_cast<Ticks>(std::min<std::int64_t>(projectile.age, number(now)));
  const Tick starts = now + (projectile.stage == sim::Stage::waiting ? projectile.wait : -age);
  return {.id = projectile.id,
          .stage = wire::ThingStage{number(projectile.stage)},
          .type = number(projectile.type),
          .owner = projectile.source.unit,
          .team = projectile.source.team,
          .position = to_steps(projectile.position),
          .velocity = to_steps(projectile.heading * (projectile.speed * (one - world.time.lag))),
          .skill = number(projectile.source.skill),
          .target = projectile.target,
          .starts = projectile.stage == sim::Stage::stuck ? Tick{} : starts,
          .yaw = is_round ? 0 : to_steps(heading(projectile.heading), wire::yaw_steps)};
}

wire::VisibleThing view_of(const sim::Pickup& pickup) {
  return {pickup.id, wire::ThingStage::pickup, number(pickup.item), {}, 0, pickup.count, to_steps(pickup.position)};
}

void view_of(const sim::World& world, const sim::Definitions& definitions, wire::VisibleWorld& view) {
  view.tick = world.tick;
  view.scoreboard = scoreboard_of(world, definitions, Audience::clients, std::move(view.scoreboard));
  view.units.resize(world.units.size());
  for (std::size_t i = 0; i < world.units.size(); ++i) view_unit(world.units[i], world, definitions, view.units[i]);
  view.things.clear();
  for (const sim::Projectile& projectile : world.projectiles)
    view.things.push_back(view_of(projectile, world, definitions));
  for (const sim::Pickup& pickup : world.pickups) {
    if (pickup.count > 0) view.things.push_back(view_of(pickup));
  }
  std::ranges::sort(view.things, {}, &wire::VisibleThing::id);
}

wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions) {
  wire::VisibleWorld view;
  view_of(world, definitions, view);
  return view;
}

wire::Own own_view_of(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions,
                      wire::Own spare) {
  const sim::Attributes& attributes = unit.attributes();
  wire::Own own{.unit = unit.id,
                .x = unit.position.x.raw,
                .y = unit.position.y.raw,
                .z = unit.position.z.raw,
                .rise = unit.velocity_y.raw,
                .yaw = static_cast<std::int32_t>(unit.yaw.raw),
                .stride_x = unit.stride.x.raw,
                .stride_z = unit.stride.z.raw,
                .air_jumps = unit.air_jumps,
                .combo = unit.combo,
                .poise = std::max(0, attributes.poise.points - unit.poise.points),
                .guard_points = std::max(0, attributes.guard.points - unit.guard.points),
                .resources = emptied(spare.resources),
                .skills = emptied(spare.skills),
                .items = emptied(spare.items),
                .move_speed = static_cast<std::int32_t>(attributes.move_speed.raw),
                .variables = emptied(spare.variables),
                .loadout = number(unit.loadout),
                .next_loadout = number(unit.next_loadout)};
  add_variables(unit, world, definitions, sim::SeenBy::owner, own.variables);
  for (const sim::ResourceDef& resource_def : definitions.unit_types[unit.type].resource_defs)
    own.resources.push_back({number(resource_def.resource),
                             sim::resource_of(unit, definitions, resource_def.resource).first.raw,
                             resource_def.max.raw});
  for (const sim::SlottedSkill& s : unit.derived.skills) {
    own.skills.push_back({number(s.slot), number(s.skill), s.level, sim::charges_left(unit, definitions, s.skill),
                          sim::ready_in(unit, definitions, s.skill)});
  }
  for (const sim::ItemStack& b : unit.inventory) own.items.push_back({number(b.item), b.count, b.loaded, b.equipped});
  for (const sim::Machine& machine : sim::machines_of(unit)) {
    const Ticks full = std::max(1, definitions.skills[machine.use.skill].charge_time);
    own.charge = std::max(own.charge, static_cast<std::int32_t>(machine.use.charge / full));
  }
  return own;
}

}  // namespace riposte::replicate
