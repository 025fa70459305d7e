#include "sim/state/validate.hpp"

#include <string>

#include "sim/collision/collision_world.hpp"
#include "sim/state/derived_stats.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

bool is_in(std::int64_t raw, Range range) { return range.least <= raw && raw <= range.most; }

/// Whether each record's `key` is above the last one's.
template <class Record, class Key>
bool rises(const std::vector<Record>& records, Key key) {
  return std::ranges::adjacent_find(records, std::ranges::greater_equal{}, key) == records.end();
}

bool is_valid_act(const OrderedAct& act, const World& world, const Definitions& definitions) {
  using enum RuleActKind;
  const auto names = [&](const auto& list, auto index, bool is_needed) {
    return list.has(index) && (!is_needed || number(index) != 0);
  };
  const auto is_between = [&](RuleActKind first, RuleActKind last) { return act.kind >= first && act.kind <= last; };
  const Decimal most = Decimal::whole(most_points);
  return act.kind <= pause && is_in(act.value.raw, {-most.raw, most.raw}) &&
         is_in(act.team.value_or(0), {-1, std::numeric_limits<std::uint16_t>::max()}) &&
         is_in(act.time.raw, {0, Decimal::whole(longest_act_seconds).raw}) && is_in(act.level, {1, max_level}) &&
         names(definitions.variables, act.variable, is_between(set, add)) &&
         names(definitions.effects, act.effect, act.kind == effect) &&
         names(definitions.items, act.item, is_between(give, clear)) &&
         names(definitions.timers, act.timer, is_between(timer, stop_timer)) && definitions.zones.has(act.zone) &&
         is_in_match(definitions.variables[act.variable].mode, world) &&
         is_in_match(definitions.timers[act.timer].mode, world) && definitions.ais.has(act.ai) &&
         (act.kind != spawn || definitions.unit_types.has(act.unit)) &&
         (act.kind != cue || definitions.cues.has(act.cue)) &&
         act.route <= definitions.arenas[world.arena].routes.size() &&
         (world.mode != ModeIndex::none || !needs_mode(act.kind));
}

/// Judges records against one pack. Each field is first held to its own line in fields.hpp, which makes its indices
/// safe to follow. What is left here is how the fields of a record must agree with each other and with the pack.
class Validator {
 public:
  explicit Validator(const Definitions& definitions) : definitions_(definitions) {}

  /// The name of a field or a list of the record that is out of range, or nothing.
  template <class Record>
  std::string_view fault_in(const Record& record) const {
    std::string_view fault;
    visit_fields(record, [&](const Field& field, const auto& value) {
      if (fault.empty() && !is_in_range(field, value)) fault = field.name;
    });
    visit_inner_lists(record, [&](const Field& list, const auto& parts) {
      if (fault.empty() && !are_valid(parts)) fault = list.name;
    });
    if constexpr (requires { conflict_in(record); }) return fault.empty() ? conflict_in(record) : fault;
    return fault;
  }

  template <class Record>
  bool are_valid(const std::vector<Record>& records) const {
    return std::ranges::all_of(records, [&](const Record& record) { return fault_in(record).empty(); });
  }

  bool is_valid(const Build& build) const {
    return build.perks.size() <= stat_count + max_stats + max_inventory * max_item_modifiers &&
           build.items.size() <= max_inventory && build.skills.size() <= max_unit_skills &&
           (build.has_items || build.items.empty()) && are_valid(build.perks) && are_valid(build.skills) &&
           are_valid(build.items) && rises(build.items, &ItemStack::item);
  }

  /// For a unit that has no `fault_in` it.
  static std::string_view fault_in_arena(const Unit& unit, const Arena& arena) {
    const AiState& ai = unit.ai;
    if (unit.position.y < arena.bottom() || unit.home.y < arena.bottom()) return "position";
    const bool is_on_route =
        ai.route == 0 || (ai.route <= arena.routes.size() && ai.stop < arena.routes[ai.route - 1].stops.size());
    return is_on_route ? "" : "route";
  }

 private:
  std::size_t count(StateIndex) const { return definitions_.states.size(); }
  std::size_t count(UnitTypeIndex) const { return definitions_.unit_types.size(); }
  std::size_t count(SlotIndex) const { return definitions_.slots.size(); }
  std::size_t count(SkillIndex) const { return definitions_.skills.size(); }
  std::size_t count(EffectIndex) const { return definitions_.effects.size(); }
  std::size_t count(ProjectileIndex) const { return definitions_.projectiles.size(); }
  std::size_t count(ItemIndex) const { return definitions_.items.size(); }
  std::size_t count(AiIndex) const { return definitions_.ais.size(); }
  std::size_t count(ArenaIndex) const { return definitions_.arenas.size(); }
  std::size_t count(ModeIndex) const { return definitions_.modes.size(); }
  std::size_t count(StatIndex) const { return definitions_.stats.size(); }
  std::size_t count(VariableIndex) const { return definitions_.variables.size(); }
  std::size_t count(TimerIndex) const { return definitions_.timers.size(); }
  std::size_t count(LoadoutIndex) const { return definitions_.loadouts.size(); }
  std::size_t count(PartIndex) const { return definitions_.parts.size(); }
  std::size_t count(AttachmentIndex) const { return definitions_.attachments.size(); }

  template <class Value>
  bool is_in_range(const Field& field, const Value& value) const {
    if constexpr (std::is_same_v<Value, Timers>) {
      return true;
    } else if constexpr (Array<Value>) {
      return std::ranges::all_of(value, [&](auto each) { return is_in_range(field, each); });
    } else if constexpr (PackIndex<Value>) {
      return number(value) < count(value);
    } else {
      const auto raw = static_cast<std::int64_t>(value);
      if (field.range.most != 0) return is_in(raw, field.range);
      if constexpr (std::is_enum_v<Value> && sizeof(Value) == 1) return raw < std::ssize(enum_names<Value>);
      return !std::is_same_v<Value, std::int32_t> || is_in(raw, counting);
    }
  }

  std::string_view conflict_in(const Machine& machine) const {
    const StateTime full_charge = definitions_.skills[machine.use.skill].charge_time * Decimal::scale;
    const bool agrees = is_in(machine.before, {0, machine.time}) && is_in(machine.use.charge, {0, full_charge}) &&
                        machine.time <= end_of_pass(machine, definitions_.states[machine.state]);
    return agrees ? "" : "state or time";
  }

  static std::string_view conflict_in(const Cooldown& cooldown) {
    return (cooldown.spent > 0) == (cooldown.left > 0) ? "" : "left";
  }

  std::string_view conflict_in(const Status& status) const {
    const Effect& effect = definitions_.effects[status.effect];
    const bool agrees =
        status.stacks <= effect.max_stacks &&
        is_in(status.left, {0, status.is_passive || effect.endless ? 0 : effect.duration + Decimal::scale}) &&
        is_in(status.pulse_in, {-Decimal::scale, effect.period + Decimal::scale});
    return agrees ? "" : "effect";
  }

  std::string_view conflict_in(const ItemStack& stack) const {
    const Item& item = definitions_.items[stack.item];
    return stack.item != ItemIndex::none && stack.count <= item.stack && stack.loaded <= item.magazine ? "" : "item";
  }

  static std::string_view conflict_in(const Perk& perk) {
    return perk.operation != Operation::multiply || perk.value >= Decimal{} ? "" : "value";
  }

  std::string_view conflict_in(const StatCounter& counter) const {
    const bool is_kills = counter.of == StatCounter::Of::kills;
    return counter.subject < (is_kills ? count(UnitTypeIndex{}) : count(ItemIndex{})) ? "" : "subject";
  }

  static std::string_view conflict_in(const Projectile& projectile) {
    return std::ranges::is_sorted(projectile.victims, {}, &Victim::unit) ? "" : "victims";
  }

  std::string_view conflict_in(const Pickup& pickup) const {
    return conflict_in(ItemStack{pickup.item, 1, pickup.loaded});
  }

  std::string_view conflict_in(const Unit& unit) const {
    const UnitType& type = definitions_.unit_types[unit.type];
    const auto holds = [&](const ResourcePool& pool, const ResourceDef& resource_def) {
      return is_in(pool.amount, {0, resource_def.max.raw * definitions_.tick_rate});
    };
    const auto fits_body = [&](Fixed crouch_depth) { return is_in(crouch_depth.raw, {0, type.height.raw}); };
    if (unit.machine.layer != 0 || !conflict_in(unit.machine).empty()) return "state or time";
    if (!rises(unit.layers, &Machine::layer) || (!unit.layers.empty() && unit.layers[0].layer == 0)) return "layers";
    if (!std::ranges::equal(unit.resources, type.resource_defs, holds)) return "resources";
    if (!std::ranges::is_sorted(unit.statuses, {}, &Status::effect)) return "statuses";
    if (!rises(unit.inventory, &ItemStack::item) || !is_valid(unit.build)) return "items";
    if (!rises(unit.variables, &VariableValue::key)) return "variables";
    if (!rises(unit.part_damage, &PartDamage::part)) return "part_damage";
    if ((unit.parent == UnitId::none) != (unit.attachment == AttachmentIndex::none)) return "attachment";
    if (!fits_body(unit.crouch_depth)) return "body";
    if (unit.ease_left > unit.ease_length) return "ease_left";
    if (!std::ranges::all_of(unit.pose_history, fits_body, &PoseSample::crouch_depth) ||
        !std::ranges::is_sorted(unit.pose_history, {}, &PoseSample::tick))
      return "pose_history";
    if (unit.ai.plan == Plan::rule && unit.ai.rule >= definitions_.ais[unit.ai.profile].rules.size()) return "ai.rule";
    DerivedStats derived;
    derive_stats(unit, definitions_, derived);
    return unit.hp > derived.attributes.hp ? "hp" : "";
  }

  const Definitions& definitions_;
};

/// Whether their ids rise, from above none to no more than `last`.
template <class Record, class Id>
bool are_in_order(const std::vector<Record>& records, Id last) {
  return records.empty() ||
         (rises(records, &Record::id) && records.front().id != Id::none && records.back().id <= last);
}

Error unit_error(UnitId id, const std::string& fault) {
  return Error{"unit " + std::to_string(number(id)) + " " + fault};
}

}  // namespace

Result<> validate(const World& world, const Definitions& definitions) {
  const Validator validator(definitions);
  if (!validator.fault_in(world).empty() || world.wave > std::ssize(definitions.modes[world.mode].waves))
    return Error{"the arena, the mode or the wave is out of range"};
  const Arena& arena = definitions.arenas[world.arena];
  if (!are_in_order(world.units, world.last_id)) return Error{"the units are out of order"};
  for (const std::vector<Unit>* units : {&world.units, &world.retired}) {
    for (const Unit& unit : *units) {
      std::string_view fault = validator.fault_in(unit);
      if (fault.empty()) fault = Validator::fault_in_arena(unit, arena);
      // A door may have closed where one has retired, or on one that had no way out.
      if (fault.empty() && units == &world.units &&
          !CollisionWorld(arena).without_movers().fits(unit.position, body_of(unit, definitions.unit_types[unit.type])))
        fault = "body";
      if (!fault.empty()) return unit_error(unit.id, "has its " + std::string(fault) + " out of range");
    }
  }
  if (!std::ranges::is_sorted(world.hit_records, {}, &HitRecord::key) || !validator.are_valid(world.hit_records) ||
      !std::ranges::is_sorted(world.scores, {}, &Score::team) || !validator.are_valid(world.scores))
    return Error{"the strikes' victims or the scores are out of order or out of range"};
  if (!rises(world.variables, &VariableValue::key) || !validator.are_valid(world.variables) ||
      !rises(world.timers, &RunningTimer::timer) || !validator.are_valid(world.timers))
    return Error{"the variables or the timers are out of order or out of range"};
  if (!are_in_order(world.pickups, world.last_entity) || !are_in_order(world.projectiles, world.last_entity) ||
      !validator.are_valid(world.pickups) || !validator.are_valid(world.projectiles) ||
      std::ranges::any_of(world.pickups, [&](const Pickup& pickup) { return pickup.spot > arena.pickups.size(); }))
    return Error{"a projectile or a pickup is out of order or out of range"};
  return Done{};
}

Result<> validate_commands(const Commands& commands, const World& world, const Definitions& definitions) {
  const Arena& arena = definitions.arenas[world.arena];
  const Validator validator(definitions);
  UnitId last = world.last_id;
  for (const Spawn& spawn : commands.spawns) {
    if (spawn.id <= last) return unit_error(spawn.id, "spawns with an id that is already used");
    last = spawn.id;
    const Vec3& at = spawn.position;
    const bool is_placed = is_in(at.x.raw, in_world) && is_in(at.y.raw, in_world) && is_in(at.z.raw, in_world) &&
                           is_in(spawn.yaw.raw, one_turn);
    if (!definitions.unit_types.has(spawn.type) || !is_placed || !definitions.ais.has(spawn.ai) ||
        spawn.respawn_delay < 0 || spawn.route > arena.routes.size() || !is_in(spawn.level, {1, max_level}) ||
        !validator.is_valid(spawn.character.build) ||
        std::ranges::any_of(spawn.character.stocks, [](const Stock& stock) { return stock.amount < Decimal{}; })) {
      return unit_error(spawn.id, "spawns with a value out of range");
    }
  }
  for (const Handover& handover : commands.handovers) {
    if (!definitions.ais.has(handover.ai)) return unit_error(handover.unit, "is handed to an AI that there is not");
  }
  for (const Choice& choice : commands.choices) {
    if (!definitions.loadouts.has(choice.loadout))
      return unit_error(choice.unit, "chooses a loadout that there is not");
  }
  const auto is_sound = [&](const OrderedAct& act) { return is_valid_act(act, world, definitions); };
  if (!std::ranges::all_of(commands.acts, is_sound)) return Error{"an act has a value out of range"};
  for (const UnitInput& command : commands.inputs) {
    if (!validator.fault_in(command.input).empty()) return unit_error(command.unit, "has an input out of range");
  }
  return Done{};
}

}  // namespace riposte::sim
