#include "wire/description.hpp"

#include <algorithm>

#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

template <class Held>
bool has_variables(const Description& description, const std::vector<Held>& held) {
  return std::ranges::all_of(held, [&](const Held& each) { return is_numbered(each.variable, description.variables); });
}

}  // namespace

bool Description::is_whole() const {
  const auto has_track = [&](const Hitbox& hitbox) { return hitbox.track < tracks.size(); };
  const auto has_button = [&](const Attack& attack) { return attack.button < buttons.size(); };
  const auto is_known = [&](const Control& c) {
    return c.button < buttons.size() && c.slot <= slots.size() &&
           std::ranges::all_of(c.other_slots, [&](std::uint32_t slot) { return is_numbered(slot, slots); });
  };
  const auto has_zone = [&](const ZoneShape& s) { return is_numbered(s.zone, zones) && s.scale <= variables.size(); };
  const auto has_box = [&](const Hurtbox& box) { return box.track < tracks.size() && box.part <= parts.size(); };
  const auto has_set = [&](const HurtboxSet& set) {
    return set.state < std::ssize(states) && std::ranges::all_of(set.boxes, has_box);
  };
  const auto has_type = [&](const UnitType& type) {
    return std::ranges::all_of(type.attacks, has_button) && std::ranges::all_of(type.hurtboxes, has_set) &&
           std::ranges::all_of(type.parts, [&](const Part& part) { return is_numbered(part.part, parts); });
  };
  return std::ranges::all_of(arenas, [&](const Arena& a) { return std::ranges::all_of(a.zones, has_zone); }) &&
         std::ranges::all_of(loadouts, [&](const Loadout& l) { return l.unit_type < unit_types.size(); }) &&
         std::ranges::all_of(movesets, [&](const Moveset& m) { return std::ranges::all_of(m.controls, is_known); }) &&
         buttons.size() <= 32 && switches.size() <= 32 && tags.size() <= most_described_tags &&
         std::ranges::all_of(
             states, [&](const State& s) { return s.ticks > 0 && std::ranges::all_of(s.hitboxes, has_track); }) &&
         std::ranges::all_of(unit_types, has_type);
}

bool Description::covers(const VisibleWorld& world) const {
  const auto has_state = [&](const VisibleMachine& machine) {
    return machine.state < states.size() && machine.skill <= skills.size();
  };
  const auto has_effect = [&](const VisibleEffect& effect) { return is_numbered(effect.effect, effects); };
  const auto has_tag = [&](const VisibleTag& more) { return more.tag < tags.size(); };
  const auto has_unit = [&](const VisibleUnit& unit) {
    return unit.type < unit_types.size() && std::ranges::all_of(unit.machines, has_state) &&
           unit.weapon <= items.size() && std::ranges::all_of(unit.effects, has_effect) &&
           std::ranges::all_of(unit.more_tags, has_tag) && has_variables(*this, unit.variables) &&
           unit.attachment <= attachments.size() && std::ranges::all_of(unit.part_damage, [&](const VisiblePart& each) {
             return is_numbered(each.part, parts);
           });
  };
  const auto has_thing = [&](const VisibleThing& thing) {
    return thing.skill <= skills.size() &&
           (thing.stage == ThingStage::pickup ? is_numbered(thing.type, items) : is_numbered(thing.type, projectiles));
  };
  return std::ranges::all_of(world.units, has_unit) && std::ranges::all_of(world.things, has_thing) &&
         covers(world.scoreboard);
}

bool Description::covers(const Scoreboard& board) const {
  return has_variables(*this, board.variables) &&
         std::ranges::all_of(board.timers, [&](const VisibleTimer& each) { return is_numbered(each.timer, timers); });
}

bool Description::covers(const Own& own) const {
  const auto has_resource = [&](const OwnResource& r) { return is_numbered(r.resource, resources); };
  const auto has_skill = [&](const OwnSkill& s) { return s.slot < slots.size() && is_numbered(s.skill, skills); };
  const auto has_item = [&](const OwnItem& i) { return is_numbered(i.item, items); };
  return std::ranges::all_of(own.resources, has_resource) && std::ranges::all_of(own.skills, has_skill) &&
         std::ranges::all_of(own.items, has_item) && has_variables(*this, own.variables) &&
         own.loadout <= loadouts.size() && own.next_loadout <= loadouts.size();
}

bool Description::covers(const Event& event) const {
  using enum EventKind;
  switch (event.kind) {
    case state: return event.subject < states.size() && event.from < states.size();
    case part_break: return is_numbered(event.subject, parts);
    case attach:
    case detach: return is_numbered(event.subject, attachments);
    case hit:
    case guard:
    case parry:
      return event.subject < states.size() && event.from <= parts.size() && event.hit_effect <= hit_effects.size() &&
             event.projectile <= projectiles.size();
    case refusal: return event.subject < states.size();
    case spawn:
    case vanish: return event.subject < unit_types.size();
    case cue: return event.subject < cues.size();
    case release:
    case interrupt: return is_numbered(event.subject, skills);
    case effect:
    case effect_end:
    case immune:
    case damage:
    case heal:
    case absorb: return is_numbered(event.subject, effects);
    case resource: return is_numbered(event.subject, resources);
    case launch:
    case impact: return is_numbered(event.projectile, projectiles);
    case item: return is_numbered(event.subject, items);
    case loadout: return is_numbered(event.subject, loadouts);
    case zone: return is_numbered(event.subject, zones);
    case division_by_zero: return is_numbered(event.subject, formulas);
    default: return true;
  }
}

}  // namespace riposte::wire
