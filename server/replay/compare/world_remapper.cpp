#include "replay/compare/world_remapper.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/compile/look_up.hpp"
#include "replay/compare/row_remap.hpp"
#include "sim/state/derived_stats.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/variables.hpp"

namespace riposte::replay {
namespace {

/// Numbered from 1, with none as 0.
template <class Defined>
IdMap map_of(const std::vector<Defined>& from, const std::vector<Defined>& to) {
  const std::vector<std::string_view> old_ids = sim::ids_of(from);
  const std::vector<std::string_view> new_ids = sim::ids_of(to);
  return {{old_ids.begin(), old_ids.end()}, {new_ids.begin(), new_ids.end()}, true};
}

IdMap routes_of(const sim::Arena& arena, const sim::Definitions& to) {
  return map_of(arena.routes, to.arenas[sim::find_id(to.arenas, arena.id).value_or(sim::ArenaIndex{})].routes);
}

std::vector<std::string> sequence_ids(const pack::Pack& pack) {
  std::vector<std::string> ids;
  for (const pack::Row* row : pack::sorted_rows(pack["sequences"].rows)) ids.emplace_back(row->text("id"));
  return ids;
}

/// In the order of `AiProfile::rules`, which has the highest priority first.
std::vector<const pack::Row*> rule_rows(const pack::Pack& pack, const std::string& ai) {
  std::vector<const pack::Row*> rows = pack::sorted_rows(pack["ai_rules"].starting_with(ai));
  std::ranges::reverse(rows);
  return rows;
}

/// Those that the other pack lacks are dropped.
sim::Timers moved_timers(const sim::Timers& old, const IdMap& map) {
  sim::Timers timers;
  sim::Timers::for_each_bit(old.running(), [&](std::uint32_t timer) {
    if (map(timer) != IdMap::missing) timers.set(map(timer), old.left(timer));
  });
  return timers;
}

}  // namespace

WorldRemapper::WorldRemapper(const Content& from, const Content& to, sim::ArenaIndex arena)
    : from_pack_(from.pack),
      to_pack_(to.pack),
      from_(from.definitions),
      to_(to.definitions),
      is_same_(std::ranges::equal(from.pack.canonical(), to.pack.canonical())),
      ids_(from.description, to.description),
      ais_(map_of(from_.ais, to_.ais)),
      arenas_(map_of(from_.arenas, to_.arenas)),
      modes_(map_of(from_.modes, to_.modes)),
      stats_(map_of(from_.stats, to_.stats)),
      routes_(routes_of(from_.arenas[arena], to_)),
      sequences_(sequence_ids(from.pack), sequence_ids(to.pack), false) {}

template <class Index>
void WorldRemapper::move(Index& index, const IdMap& map, const char* what) {
  const auto place = static_cast<std::uint32_t>(index);
  if (map(place) == IdMap::missing && lack_.empty())
    lack_ = fmt::format("the pack has no {} {}", what, in_quotes(map.id(place)));
  index = static_cast<Index>(map(place) == IdMap::missing ? 0 : map(place));
}

template <class Record>
void WorldRemapper::move_indices(Record& record) {
  sim::visit_fields(record, [&]<class Value>(const sim::Field& field, Value& value) {
    if constexpr (sim::PackIndex<Value>) {
      const auto [map, what] = map_for(value);
      move(value, *map, what);
    } else if constexpr (std::is_same_v<Value, sim::Timers>) {
      if (field.indexes == sim::Indexes::buttons) value = moved_timers(value, ids_.buttons);
    } else if constexpr (std::is_same_v<Value, std::uint32_t>) {
      if (field.indexes == sim::Indexes::buttons) value = static_cast<Value>(ids_.buttons.bits(value));
      if (field.indexes == sim::Indexes::switches) value = static_cast<Value>(ids_.switches.bits(value));
      if (field.indexes == sim::Indexes::routes) move(value, routes_, "route");
    }
  });
  sim::visit_inner_lists(record, [&](const sim::Field&, auto& parts) {
    for (auto& part : parts) move_indices(part);
  });
}

Result<sim::World> WorldRemapper::world(sim::World world) {
  if (is_same_) return world;
  const sim::ArenaIndex old_arena = world.arena;
  move_indices(world);
  world.variables = moved_variables(world.variables);
  move_timers(world);
  for (sim::Unit& unit : world.units) move_unit(unit);
  for (sim::Unit& unit : world.retired) move_unit(unit);
  for (sim::Projectile& projectile : world.projectiles) move_indices(projectile);
  // Before its first tick a world has no units and no pickups, and that tick lays them.
  if (world.tick != Tick{} || world.last_id != UnitId::none || !world.pickups.empty()) move_pickups(world, old_arena);
  if (!lack_.empty()) return Error{lack_};
  if (Result<> fits = pack::check_fit(to_, world.mode, world.arena); !fits) return fits.error();
  if (const Result<> sound = sim::validate(world, to_); !sound) return Error{"on this pack, " + sound.error().message};
  return world;
}

void WorldRemapper::move_unit(sim::Unit& unit) {
  const sim::Unit old = unit;
  forget_what_is_gone(unit);
  move_indices(unit);
  unit.variables = moved_variables(old.variables);
  for (std::uint32_t zone = 1; zone < from_.zones.size(); ++zone) {
    if ((old.zones >> (zone - 1) & 1) != 0 && ids_.zones(zone) != IdMap::missing)
      unit.zones |= std::uint64_t{1} << (ids_.zones(zone) - 1);
  }
  for (sim::StatCounter& counter : unit.counters) {
    const bool is_kills = counter.of == sim::StatCounter::Of::kills;
    move(counter.subject, is_kills ? ids_.unit_types : ids_.items, is_kills ? "unit" : "item");
  }
  move_cooldowns(unit);
  if (!lack_.empty()) return;
  move_sequences(unit);
  move_poses(unit, old);
  fit(unit.machine, old.machine);
  for (std::size_t i = 0; i < unit.layers.size(); ++i) fit(unit.layers[i], old.layers[i]);
  move_rules(unit.ai, old.ai.profile);
  fit_kit(unit, old);
}

/// What the other pack has no use for is dropped. Its variables, zones and poses are put back once they have been
/// moved.
void WorldRemapper::forget_what_is_gone(sim::Unit& unit) const {
  unit.variables.clear();
  unit.zones = 0;
  unit.pose_history.clear();
  std::erase_if(unit.part_damage,
                [&](const sim::PartDamage& each) { return ids_.parts(number(each.part)) == IdMap::missing; });
  std::erase_if(unit.trigger_records, [&](const sim::TriggerRecord& record) {
    return ids_.skills(number(record.of_skill)) == IdMap::missing ||
           ids_.effects(number(record.of_effect)) == IdMap::missing ||
           ids_.effects(number(record.effect)) == IdMap::missing;
  });
  std::erase_if(unit.modifier_values, [&](const sim::ModifierValue& value) {
    const std::uint32_t effect = ids_.effects(number(value.effect));
    return effect == IdMap::missing || !to_.effects.at(effect).has_varying_modifiers;
  });
}

/// One that the other pack lacks, or gives another scope, is dropped.
std::vector<sim::VariableValue> WorldRemapper::moved_variables(const std::vector<sim::VariableValue>& old) const {
  std::vector<sim::VariableValue> values;
  for (const sim::VariableValue& held : old) {
    const sim::VariableIndex variable{ids_.variables(number(held.variable))};
    if (to_.variables.has(variable) && to_.variables[variable].scope == from_.variables[held.variable].scope)
      sim::store_in(values, to_, {variable, held.team, held.value});
  }
  return values;
}

/// A pose in a state that the other pack lacks is taken to have been in the unit's present one.
void WorldRemapper::move_poses(sim::Unit& unit, const sim::Unit& old) const {
  const bool had_hurtboxes = from_.unit_types[old.type].has_hurtboxes();
  for (const sim::PoseSample& pose : old.pose_history) {
    sim::PoseSample& moved =
        unit.pose_history.emplace_back(sim::PoseSample{pose.tick, pose.position, pose.crouch_depth, pose.blinked});
    if (!to_.unit_types[unit.type].has_hurtboxes()) continue;
    const sim::StateIndex state{ids_.states(number(pose.state))};
    moved.yaw = had_hurtboxes ? pose.yaw : unit.yaw;
    moved.state = had_hurtboxes && to_.states.has(state) ? state : unit.machine.state;
    moved.time = pose.time * to_.states[moved.state].ticks / from_.states[pose.state].ticks;
  }
}

void WorldRemapper::move_timers(sim::World& world) const {
  for (sim::RunningTimer& running : world.timers) running.timer = sim::TimerIndex{ids_.timers(number(running.timer))};
  std::erase_if(world.timers, [&](const sim::RunningTimer& running) { return !to_.timers.has(running.timer); });
}

void WorldRemapper::move_sequences(sim::Unit& unit) const {
  unit.sequences = moved_timers(unit.sequences, sequences_);
  // The steps before that of a lost button can lead to no sequence.
  sim::History& history = unit.history;
  bool is_broken = to_.sequences.empty();
  for (std::size_t i = 0; i < history.steps.size(); ++i) {
    std::int32_t& step = history.steps.at(i);
    if (step > 0 && std::cmp_less_equal(step, sim::max_buttons)) {
      const std::uint32_t button = ids_.buttons(static_cast<std::uint32_t>(step - 1));
      is_broken = is_broken || button == IdMap::missing;
      step = static_cast<std::int32_t>(button + 1);
    }
    if (is_broken) step = history.ages.at(i) = 0;
  }
}

void WorldRemapper::move_rules(sim::AiState& ai, sim::AiIndex old_profile) const {
  const std::string& id = from_.ais[old_profile].id;
  const IdMap rules = map_of_rows(rule_rows(from_pack_, id), rule_rows(to_pack_, id), "action", false);
  ai.rules_spent = static_cast<std::uint32_t>(rules.bits(ai.rules_spent));
  ai.rule_waits = moved_timers(ai.rule_waits, rules);
  const bool is_lost = rules(ai.rule) == IdMap::missing;
  if (is_lost && ai.plan == sim::Plan::rule) ai.plan = sim::Plan::none;
  ai.rule = is_lost ? 0 : rules(ai.rule);
}

/// The arena's own pickups become those of the other pack: some go, some come, and any may lie elsewhere.
void WorldRemapper::move_pickups(sim::World& world, sim::ArenaIndex old_arena) {
  const sim::Arena& arena = to_.arenas[world.arena];
  const auto rows = [&](const pack::Pack& pack) {
    return pack::sorted_rows(pack["pickups"].starting_with(from_.arenas[old_arena].id));
  };
  const IdMap spots = map_of_rows(rows(from_pack_), rows(to_pack_), "item", true);
  std::erase_if(world.pickups, [&](const sim::Pickup& pickup) { return spots(pickup.spot) == IdMap::missing; });
  for (sim::Pickup& pickup : world.pickups) {
    move_indices(pickup);
    if (!lack_.empty()) return;
    pickup.loaded = std::min(pickup.loaded, to_.items[pickup.item].magazine);
    pickup.spot = spots(pickup.spot);
    if (pickup.spot > 0) pickup.position = arena.pickups[pickup.spot - 1].position;
  }
  std::vector<bool> was_laid(arena.pickups.size() + 1);
  for (std::uint32_t spot = 1; spot <= from_.arenas[old_arena].pickups.size(); ++spot) {
    if (spots(spot) < was_laid.size()) was_laid[spots(spot)] = true;
  }
  for (std::uint32_t spot = 1; spot <= arena.pickups.size(); ++spot) {
    // The next tick stocks it.
    if (!was_laid[spot])
      world.pickups.push_back(
          {.id = world.next_entity(), .item = arena.pickups[spot - 1].item, .spot = spot, .wait = 1});
  }
}

/// A group has no id of its own here, so it goes where one of its skills does.
void WorldRemapper::move_cooldowns(sim::Unit& unit) {
  for (sim::Cooldown& cooldown : unit.cooldowns) {
    const auto member = std::ranges::find(from_.skills, cooldown.key, &sim::Skill::group);
    const bool is_group = cooldown.key >= from_.skills.size() && member != from_.skills.end();
    const std::uint32_t skill =
        ids_.skills(is_group ? static_cast<std::uint32_t>(member - from_.skills.begin()) : cooldown.key);
    if (skill == IdMap::missing) {
      cooldown.key = 0;
    } else {
      cooldown.key = is_group ? to_.skills.at(skill).group : skill;
    }
  }
  std::erase_if(unit.cooldowns, [](const sim::Cooldown& cooldown) { return cooldown.key == 0; });
}

void WorldRemapper::fit(sim::Machine& machine, const sim::Machine& old) const {
  const sim::State& state = to_.states[machine.state];
  const auto rescaled = [&](sim::StateTime time) {
    return std::min(sim::end_of_pass(machine, state), time * state.ticks / from_.states[old.state].ticks);
  };
  machine.time = rescaled(old.time);
  machine.before = rescaled(old.before);
  machine.use.charge =
      std::min<sim::StateTime>(machine.use.charge, to_.skills[machine.use.skill].charge_time * Decimal::scale);
}

void WorldRemapper::fit(std::vector<sim::ItemStack>& inventory) const {
  for (sim::ItemStack& stack : inventory) {
    stack.count = std::min(stack.count, to_.items[stack.item].stack);
    stack.loaded = std::min(stack.loaded, to_.items[stack.item].magazine);
  }
}

void WorldRemapper::fit_kit(sim::Unit& unit, const sim::Unit& old) const {
  fit(unit.inventory);
  fit(unit.build.items);
  for (std::vector<sim::Status>* statuses : {&unit.statuses, &unit.stronger_statuses}) {
    for (sim::Status& status : *statuses) {
      const sim::Effect& effect = to_.effects[status.effect];
      status.stacks = std::min(status.stacks, effect.max_stacks);
      status.left = std::min(status.left, effect.duration);
      status.pulse_in = std::min(status.pulse_in, effect.period + Decimal::scale);
    }
  }
  const std::vector<sim::ResourceDef>& old_defs = from_.unit_types[old.type].resource_defs;
  unit.resources.clear();
  for (const sim::ResourceDef& resource_def : to_.unit_types[unit.type].resource_defs) {
    const auto had = std::ranges::find(old_defs, number(resource_def.resource),
                                       [&](const sim::ResourceDef& s) { return ids_.resources(number(s.resource)); });
    sim::ResourcePool pool{resource_def.start.raw * to_.tick_rate};
    if (had != old_defs.end()) pool = old.resources.at(static_cast<std::size_t>(had - old_defs.begin()));
    unit.resources.push_back({std::min(pool.amount, resource_def.max.raw * to_.tick_rate), pool.wait});
  }
  sim::update_derived_stats(unit, to_);
}

void WorldRemapper::move_act(sim::OrderedAct& act) {
  move(act.variable, ids_.variables, "variable");
  move(act.effect, ids_.effects, "effect");
  move(act.item, ids_.items, "item");
  move(act.ai, ais_, "AI");
  move(act.route, routes_, "route");
  move(act.zone, ids_.zones, "zone");
  move(act.timer, ids_.timers, "timer");
  // These two have no index for none.
  if (act.kind == sim::RuleActKind::spawn) move(act.unit, ids_.unit_types, "unit");
  if (act.kind == sim::RuleActKind::cue) move(act.cue, ids_.cues, "cue");
}

Result<sim::Commands> WorldRemapper::commands(sim::Commands commands) {
  if (is_same_) return commands;
  for (sim::UnitInput& command : commands.inputs) move_indices(command.input);
  for (sim::Handover& handover : commands.handovers) move(handover.ai, ais_, "AI");
  for (sim::Choice& choice : commands.choices) move(choice.loadout, ids_.loadouts, "loadout");
  for (sim::OrderedAct& act : commands.acts) move_act(act);
  for (sim::Spawn& spawn : commands.spawns) {
    move(spawn.type, ids_.unit_types, "unit");
    move(spawn.ai, ais_, "AI");
    move(spawn.route, routes_, "route");
    for (sim::Stock& stock : spawn.character.stocks) move(stock.resource, ids_.resources, "resource");
    sim::Build& build = spawn.character.build;
    for (sim::Perk& perk : build.perks) move_indices(perk);
    for (sim::SlottedSkill& skill : build.skills) move_indices(skill);
    for (sim::ItemStack& item : build.items) move_indices(item);
    fit(build.items);
  }
  if (!lack_.empty()) return Error{lack_};
  return commands;
}

void Renumbering::apply(sim::Commands& commands, const sim::World& world) {
  UnitId last = world.last_id;
  for (sim::Spawn& spawn : commands.spawns) {
    if (spawn.id <= last) spawn.id = ids_.insert_or_assign(spawn.id, UnitId{number(last) + 1}).first->second;
    last = spawn.id;
  }
  if (ids_.empty()) return;
  const auto follow = [&](UnitId& id) { id = ids_.contains(id) ? ids_[id] : id; };
  std::ranges::for_each(commands.despawns, follow);
  std::ranges::for_each(commands.retirements, follow);
  std::ranges::for_each(commands.handovers, follow, &sim::Handover::unit);
  std::ranges::for_each(commands.choices, follow, &sim::Choice::unit);
  std::ranges::for_each(commands.acts, follow, &sim::OrderedAct::recipient);
  std::ranges::for_each(commands.inputs, follow, &sim::UnitInput::unit);
  for (sim::UnitInput& each : commands.inputs) follow(each.input.cursor.unit);
}

}  // namespace riposte::replay
