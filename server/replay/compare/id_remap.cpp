#include "replay/compare/id_remap.hpp"

#include <map>

namespace riposte::replay {
namespace {

template <class Named>
std::vector<std::string> ids_of(const std::vector<Named>& list) {
  std::vector<std::string> ids;
  ids.reserve(list.size());
  for (const Named& each : list) {
    if constexpr (std::is_same_v<Named, wire::State>) {
      ids.push_back(each.moveset + '/' + each.id);
    } else {
      ids.push_back(each.id);
    }
  }
  return ids;
}

/// A tag may gain or lose its bit. Those that the other pack lacks are dropped.
void move_tags(const IdMap& tags, wire::VisibleUnit& unit) {
  const std::uint64_t mask = std::exchange(unit.tags, 0);
  std::vector<wire::VisibleTag> all = std::exchange(unit.more_tags, {});
  for (std::uint32_t bit = 0; bit < wire::masked_tags && mask >> bit != 0; ++bit) {
    if ((mask >> bit & 1) != 0) all.push_back({bit});
  }
  for (const wire::VisibleTag& old : all) {
    const std::uint32_t tag = tags(old.tag);
    if (tag < wire::masked_tags) {
      unit.tags |= std::uint64_t{1} << tag;
    } else if (tag != IdMap::missing) {
      unit.more_tags.push_back({tag});
    }
  }
  std::ranges::sort(unit.more_tags, {}, &wire::VisibleTag::tag);
}

}  // namespace

IdMap::IdMap(std::vector<std::string> from, const std::vector<std::string>& to, bool from_one) : ids_(std::move(from)) {
  std::map<std::string_view, std::uint32_t> places;
  std::uint32_t next = from_one ? 1 : 0;
  for (const std::string& id : to) places.emplace(id, next++);
  if (from_one) {
    ids_.emplace(ids_.begin());
    places.emplace("", 0);
  }
  places_.reserve(ids_.size());
  for (const std::string& id : ids_) places_.push_back(places.contains(id) ? places[id] : missing);
}

std::uint64_t IdMap::bits(std::uint64_t mask) const {
  std::uint64_t moved = 0;
  for (std::uint32_t place = 0; mask != 0; ++place, mask >>= 1) {
    const std::uint32_t to = (mask & 1) != 0 ? (*this)(place) : missing;
    if (to < 64) moved |= std::uint64_t{1} << to;
  }
  return moved;
}

IdRemap::IdRemap(const wire::Description& from, const wire::Description& to)
    : buttons(from.buttons, to.buttons, false),
      cues(from.cues, to.cues, false),
      unit_types(ids_of(from.unit_types), ids_of(to.unit_types), false),
      states(ids_of(from.states), ids_of(to.states), false),
      switches(from.switches, to.switches, false),
      hit_effects(from.hit_effects, to.hit_effects, true),
      slots(from.slots, to.slots, false),
      skills(from.skills, to.skills, true),
      effects(from.effects, to.effects, true),
      resources(from.resources, to.resources, true),
      projectiles(ids_of(from.projectiles), ids_of(to.projectiles), true),
      items(ids_of(from.items), ids_of(to.items), true),
      tags(from.tags, to.tags, false),
      variables(ids_of(from.variables), ids_of(to.variables), true),
      timers(ids_of(from.timers), ids_of(to.timers), true),
      zones(from.zones, to.zones, true),
      loadouts(ids_of(from.loadouts), ids_of(to.loadouts), true),
      formulas(from.formulas, to.formulas, true),
      parts(from.parts, to.parts, true),
      attachments(ids_of(from.attachments), ids_of(to.attachments), true) {}

Event IdRemap::operator()(Event event) const {
  using enum EventKind;
  const IdMap* subjects = nullptr;
  switch (event.kind) {
    case state: event.from = states(event.from); [[fallthrough]];
    case refusal: subjects = &states; break;
    case hit:
    case guard:
    case parry:
      event.from = parts(event.from);
      subjects = event.projectile == 0 ? &states : nullptr;
      break;
    case part_break: subjects = &parts; break;
    case attach:
    case detach: subjects = &attachments; break;
    case spawn:
    case vanish: subjects = &unit_types; break;
    case cue: subjects = &cues; break;
    case release:
    case interrupt: subjects = &skills; break;
    case resource: subjects = &resources; break;
    case item: subjects = &items; break;
    case loadout: subjects = &loadouts; break;
    case zone: subjects = &zones; break;
    case division_by_zero: subjects = &formulas; break;
    default: subjects = is_of_effect(event.kind) ? &effects : nullptr;
  }
  if (subjects != nullptr) event.subject = (*subjects)(event.subject);
  event.hit_effect = hit_effects(event.hit_effect);
  event.projectile = projectiles(event.projectile);
  return event;
}

wire::VisibleWorld IdRemap::operator()(wire::VisibleWorld world) const {
  for (wire::VisibleUnit& unit : world.units) {
    unit.type = unit_types(unit.type);
    unit.switches = static_cast<std::uint32_t>(switches.bits(unit.switches));
    unit.weapon = items(unit.weapon);
    unit.attachment = attachments(unit.attachment);
    for (wire::VisiblePart& damaged : unit.part_damage) damaged.part = parts(damaged.part);
    move_tags(tags, unit);
    for (wire::VisibleVariable& held : unit.variables) held.variable = variables(held.variable);
    for (wire::VisibleMachine& machine : unit.machines) machine.state = machine.running ? states(machine.state) : 0;
    for (wire::VisibleEffect& effect : unit.effects) effect.effect = effects(effect.effect);
  }
  for (wire::VisibleThing& thing : world.things)
    thing.type = (thing.stage == wire::ThingStage::pickup ? items : projectiles)(thing.type);
  for (wire::BoardVariable& held : world.scoreboard.variables) held.variable = variables(held.variable);
  for (wire::VisibleTimer& running : world.scoreboard.timers) running.timer = timers(running.timer);
  return world;
}

sim::Input IdRemap::operator()(sim::Input input) const {
  input.held = static_cast<sim::Buttons>(buttons.bits(input.held));
  input.pressed = static_cast<sim::Buttons>(buttons.bits(input.pressed));
  return input;
}

}  // namespace riposte::replay
