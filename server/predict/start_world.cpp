#include "predict/start_world.hpp"

#include "predict/limits.hpp"
#include "replicate/input_queue.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/state/derived_stats.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/validate.hpp"

namespace riposte::predict {
namespace {

sim::Input own_input(const wire::VisibleUnit& seen, const wire::TickFrame* applied, Ticks most_rewind) {
  if (applied == nullptr) return carried_input(seen);
  sim::Input input = replicate::input_of(applied->frame, applied->tick, most_rewind);
  // The server may have let go of the controls since.
  input.held = seen.held;
  input.pressed = 0;
  if (seen.move_share == 0) input.move_x = input.move_z = 0;
  return input;
}

/// Gives the own unit the fields that fields.hpp says follow from the view.
void add_viewed_fields(const wire::VisibleUnit& seen, const wire::Own& own, sim::Unit& unit) {
  unit.id = seen.id;
  unit.hp = seen.hp;
  unit.home = unit.position = {{own.x}, {own.y}, {own.z}};
  unit.yaw = {own.yaw};
  unit.velocity_y = {own.rise};
  unit.stride = {{own.stride_x}, zero, {own.stride_z}};
  for (sim::Machine& machine : sim::machines_of(unit)) {
    if (machine.layer < seen.machines.size()) machine.time = seen.machines.at(machine.layer).time;
  }
}

/// The server has the last word on hp, which rolls change, and on who caused an effect. Inputs are what is predicted
/// from.
bool is_answered_for(const sim::Field& field) {
  constexpr std::array<std::string_view, 5> others{"hp", "input.", "move_input.", "bearing", "source."};
  return field.told != sim::Told::never &&
         std::ranges::none_of(others, [&](std::string_view start) { return field.name.starts_with(start); });
}

bool is_only_rounding(const sim::Field& field, std::int64_t first, std::int64_t second) {
  if (field.name == "yaw") return abs(turn_between({first}, {second})) <= Angle::degrees(1);
  constexpr std::array<std::string_view, 3> lengths{"position.", "stride.", "knockback."};
  return std::ranges::any_of(lengths, [&](std::string_view start) { return field.name.starts_with(start); }) &&
         std::abs(first - second) < rounding_metres.raw;
}

template <class Value>
bool are_equal(const Value& a, const Value& b) {
  return a == b;
}

bool are_equal(const sim::Timers& a, const sim::Timers& b) {
  bool equal = a.running() == b.running();
  sim::Timers::for_each_bit(a.running(), [&](std::uint32_t timer) { equal = equal && a.left(timer) == b.left(timer); });
  return equal;
}

/// The member of `other` that `member` is of `record`.
template <class Record, class Member>
const Member& same_member(const Record& record, const Member& member, const Record& other) {
  const auto bytes = [](const auto& object) { return reinterpret_cast<const char*>(&object); };
  return *reinterpret_cast<const Member*>(bytes(other) + (bytes(member) - bytes(record)));
}

template <class Record>
std::string difference_in(const Record& first, const Record& second, bool has_company) {
  std::string found;
  sim::visit_fields(first, [&](const sim::Field& field, const auto& value) {
    const auto& other = same_member(first, value, second);
    if (are_equal(value, other) || !found.empty() || !is_answered_for(field)) return;
    if constexpr (std::is_same_v<decltype(other), const std::int64_t&>) {
      if (has_company && is_only_rounding(field, value, other)) return;
    }
    found = field.name;
  });
  sim::visit_inner_lists(first, [&](const sim::Field& field, const auto& list) {
    if (!found.empty() || field.told == sim::Told::never) return;
    const auto& other = same_member(first, list, second);
    if (list.size() != other.size()) found = field.name;
    for (std::size_t i = 0; found.empty() && i < list.size(); ++i) {
      if (const std::string inner = difference_in(list[i], other[i], has_company); !inner.empty())
        found = std::string(field.name) + '.' + inner;
    }
  });
  return found;
}

}  // namespace

Result<> StartWorld::make(const wire::SnapshotReader& snapshot, const wire::TickFrame* applied,
                          const sim::Definitions& definitions, sim::World& world) {
  const wire::VisibleWorld& view = snapshot.world();
  const std::optional<wire::Own>& own = snapshot.own();
  const wire::VisibleUnit* self = own ? view.find(own->unit) : nullptr;
  if (!own || self == nullptr || !is_covered(view, *own, definitions))
    return Error{"a snapshot names something that the tables do not have"};
  if (auto read = replicate::read_owner_state(*snapshot.owner_state(), owner_); !read) return read;

  sim::World& exact = owner_.world;
  world.tick = exact.tick = view.tick;
  world.time = exact.time;
  carry_variables(view.scoreboard, definitions, exact);
  // The units come first, since projectiles refer to them.
  carried_.make(view, exact, definitions, world.units);
  exact.arena = sim::ArenaIndex{static_cast<std::uint32_t>(definitions.arenas.size() - 1)};
  exact.last_id = view.units.back().id;
  exact.last_entity = EntityId{std::numeric_limits<std::uint32_t>::max()};
  sim::Unit& unit = exact.units[0];
  add_viewed_fields(*self, *own, unit);
  unit.input = own_input(*self, applied, exact.most_rewind(definitions));
  sim::steer_by(definitions.arenas.back(), unit, unit.input);
  add_things(view, definitions, world);
  if (auto valid = sim::validate(exact, definitions); !valid) return valid;
  sim::derive_stats(unit, definitions, unit.derived);
  unit.variables = world.find(unit.id)->variables;
  carry_standing(view.scoreboard, *own, definitions, unit, exact);

  // Of another unit's entries, the view has only the lowest eight bits.
  for (sim::HitRecord& record : exact.hit_records)
    record.entry &= record.attacker == unit.id || record.attacker == owner_.mount.id ? ~0U : 0xffU;
  if (owner_.mount.id != UnitId::none) {
    if (auto taken = take_mount(definitions, world); !taken) return taken;
  }
  // A unit whose parent is out of view is carried on as if it had none.
  for (sim::Unit& other : world.units) {
    if (world.find(other.parent) == nullptr)
      std::tie(other.parent, other.attachment) = std::pair{UnitId::none, sim::AttachmentIndex::none};
  }
  std::swap(*world.find(unit.id), unit);
  std::swap(world.units, exact.units);
  std::swap(world, exact);
  return Done{};
}

/// Puts the exact mount among `world`'s units, in place of its guess.
Result<> StartWorld::take_mount(const sim::Definitions& definitions, sim::World& world) {
  sim::World& exact = owner_.world;
  sim::Unit& mount = owner_.mount;
  sim::Unit* guess = world.find(mount.id);
  if (guess == nullptr || mount.id == exact.units[0].id) return Error{"a snapshot has a mount that is not in view"};
  mount.home = mount.position;
  std::swap(exact.units[0], mount);
  auto valid = sim::validate(exact, definitions);
  std::swap(exact.units[0], mount);
  if (!valid) return valid;
  sim::derive_stats(mount, definitions, mount.derived);
  mount.variables = guess->variables;
  std::swap(*guess, mount);
  return Done{};
}

/// Those that the owner state has exactly stay as they are.
void StartWorld::add_things(const wire::VisibleWorld& view, const sim::Definitions& definitions,
                            const sim::World& world) {
  std::vector<sim::Projectile>& projectiles = owner_.world.projectiles;
  std::vector<sim::Pickup>& pickups = owner_.world.pickups;
  const auto exact_projectiles = std::ssize(projectiles);
  const auto exact_pickups = std::ssize(pickups);
  const auto has_exactly = [](const auto& things, std::ptrdiff_t exact, EntityId id) {
    return std::any_of(things.begin(), things.begin() + exact, [&](const auto& thing) { return thing.id == id; });
  };
  for (const wire::VisibleThing& thing : view.things) {
    if (thing.stage == wire::ThingStage::pickup) {
      if (!has_exactly(pickups, exact_pickups, thing.id)) pickups.push_back(carried_pickup(thing, definitions));
    } else if (!has_exactly(projectiles, exact_projectiles, thing.id)) {
      projectiles.push_back(carried_projectile(thing, world, definitions));
    }
  }
  std::ranges::sort(pickups, {}, &sim::Pickup::id);
  std::ranges::sort(projectiles, {}, &sim::Projectile::id);
  for (const replicate::Touch& touch : owner_.touches) {
    const auto found = std::ranges::find(projectiles, touch.projectile, &sim::Projectile::id);
    if (found != projectiles.end()) found->victims.push_back(touch.victim);
  }
}

std::string first_difference(const sim::Unit& predicted, const sim::Unit& real, bool has_company) {
  return difference_in(predicted, real, has_company);
}

}  // namespace riposte::predict
