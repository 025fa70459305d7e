#pragma once

#include "core/event.hpp"
#include "core/members.hpp"
#include "wire/limits.hpp"
#include "wire/own.hpp"
#include "wire/packed/field_table.hpp"
#include "wire/visible.hpp"

// The one list of replicated fields. Snapshots, recordings and every SDK's accessors follow from it.
//
// To add a field, give its record a member, give that a line here, set it in replicate/view.cpp, and run
// `./dev generate`. A line may go anywhere, and its coding may change, but a name keeps its meaning for ever.

namespace riposte::wire::replicated {

struct Range {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

inline constexpr Range bit{0, 1};
inline constexpr Range u8{0, 255};
inline constexpr Range u16{0, 65'535};
inline constexpr Range u31{0, 0x7fff'ffff};
inline constexpr Range u32{0, 0xffff'ffff};
inline constexpr Range i16{-32'768, 32'767};
inline constexpr Range i32{-0x7fff'ffff, 0x7fff'ffff};
/// The difference of any two of these still fits a code.
inline constexpr Range wide{-(std::int64_t{1} << 46) + 1, (std::int64_t{1} << 46) - 1};
inline constexpr Range in_world{std::int64_t{-4096} * steps_per_metre, std::int64_t{4096} * steps_per_metre};

/// A line of the list. The order of a code suits the field's usual change over a round trip.
struct Line {
  std::string_view name;
  Coding coding;
  std::string_view part;  ///< Of the record, if the field is in one. It goes before the name.
  bool is_recorded = true;

  /// For a field that often stays as it is while others of its group change.
  constexpr Line rare() const {
    Line line = *this;
    line.coding.flagged = true;
    return line;
  }
  constexpr Line from(std::int64_t initial) const {
    Line line = *this;
    line.coding.initial = initial;
    return line;
  }
  /// For a field that only a predictor needs, and so recordings leave out.
  constexpr Line carried() const { return {name, coding, part, false}; }
  constexpr Line in(std::string_view whole) const { return {name, coding, whole, is_recorded}; }
};

/// Makes the lines of one group of fields that tend to change together. The first three groups cost least to name.
struct Group {
  std::uint8_t number = 0;

  constexpr Line line(std::string_view name, Code code, std::uint8_t order, Range range) const {
    return {name, {number, code, order, false, range.least, range.most}};
  }
  constexpr Line change(std::string_view name, std::uint8_t order, Range range) const {
    return line(name, Code::change, order, range);
  }
  constexpr Line value(std::string_view name, std::uint8_t order, Range range = u32) const {
    return line(name, Code::value, order, range);
  }
  constexpr Line turn(std::string_view name, std::uint8_t order, std::int64_t steps) const {
    return line(name, Code::turn, order, {0, steps - 1});
  }
  constexpr Line list(std::string_view name, std::size_t most) const {
    return line(name, Code::list, 0, {0, static_cast<std::int64_t>(most)}).rare();
  }
};

/// 32 bits of a field that has 64.
template <class Whole>
struct Half {
  Whole* whole = nullptr;
  int shift = 0;
};
template <class Whole>
Half(Whole*, int) -> Half<Whole>;

template <MaybeConst<VisibleMachine> Record, class Visit>
void visit_fields(Record& machine, std::string_view name, Group group, Visit& visit) {
  visit(group.value("running", 1, bit).rare().in(name), machine.running);
  visit(group.value("state", 6).rare().in(name), machine.state);
  visit(group.turn("entries", 2, 256).rare().in(name), machine.entries);
  visit(group.value("skill", 2).rare().in(name).carried(), machine.skill);
  visit(group.value("speed", 14, {0, 1 << 24}).rare().in(name), machine.speed);
  visit(group.line("time", Code::clock, 16, {0, std::int64_t{1} << 40}).in(name), machine.time);
}

template <MaybeConst<VisibleUnit> Record, class Visit>
void visit_fields(Record& unit, Visit& visit) {
  constexpr Group place{0};
  visit(place.change("x", 6, in_world), unit.x);
  visit(place.change("z", 6, in_world), unit.z);
  constexpr Group turning{1};
  visit(turning.turn("yaw", 4, yaw_steps).rare(), unit.yaw);
  visit(turning.turn("aim_yaw", 6, aim_steps).rare(), unit.aim_yaw);
  visit(turning.turn("move_yaw", 4, move_yaw_steps).rare().carried(), unit.move_yaw);
  visit_fields(unit.machines[0], "machines[0]", Group{2}, visit);
  constexpr Group controls{3};
  visit(controls.value("move_share", 4, {0, move_share_steps}).rare().carried(), unit.move_share);
  visit(controls.value("held", 2).rare().carried(), unit.held);
  visit(controls.change("aim_pitch", 5, {-aim_steps / 4, aim_steps / 4}).rare(), unit.aim_pitch);
  visit(controls.value("lock", 4).rare(), unit.lock);
  visit(controls.value("switches", 1).rare(), unit.switches);
  visit(controls.value("tags[0]", 4).rare(), Half{&unit.tags, 0});
  constexpr Group blows{4};
  visit(blows.change("hp", 6, u31).rare(), unit.hp);
  visit(blows.value("freeze", 2, u31).rare().carried(), unit.freeze);
  visit(blows.change("knockback_x", 6, in_world).rare().carried(), unit.knockback_x);
  visit(blows.change("knockback_z", 6, in_world).rare().carried(), unit.knockback_z);
  visit(blows.value("knockback_left", 2, u31).rare().carried(), unit.knockback_left);
  visit_fields(unit.machines[1], "machines[1]", Group{5}, visit);
  visit_fields(unit.machines[2], "machines[2]", Group{6}, visit);
  constexpr Group height{7};
  visit(height.change("y", 7, in_world).rare(), unit.y);
  visit(height.change("rise", 7, i32).rare().carried(), unit.rise);
  visit(height.value("grounded", 1, bit).from(1).rare(), unit.grounded);
  visit(height.change("stoop", 6, {0, in_world.most}).rare(), unit.stoop);
  constexpr Group bearing{8};
  visit(bearing.value("tags[1]", 0).rare(), Half{&unit.tags, 32});
  visit(bearing.value("shield", 6, u31).rare(), unit.shield);
  visit(bearing.list("effects", max_visible_effects), unit.effects);
  visit(bearing.list("more_tags", most_described_tags), unit.more_tags);
  visit(bearing.list("variables", most_described_variables), unit.variables);
  visit(bearing.value("time_scale", 14, u31).from(10'000).rare(), unit.time_scale);
  visit(bearing.value("is_stealthy", 0, bit).rare(), unit.is_stealthy);
  visit(bearing.value("move_speed", 16, u31).rare().carried(), unit.move_speed);
  visit(bearing.value("attack_speed", 14, u31).from(10'000).rare().carried(), unit.attack_speed);
  visit(bearing.value("skill_speed", 14, u31).from(10'000).rare().carried(), unit.skill_speed);
  visit(bearing.value("cast_speed", 14, u31).from(10'000).rare().carried(), unit.cast_speed);
  constexpr Group identity{9};
  visit(identity.value("type", 3).rare(), unit.type);
  visit(identity.value("team", 2, u16).rare(), unit.team);
  visit(identity.value("seat", 3, u16).rare(), unit.seat);
  visit(identity.change("hp_bonus", 6, i32).rare(), unit.hp_bonus);
  visit(identity.value("levels_gained", 1, u31).rare(), unit.levels_gained);
  visit(identity.value("weapon", 3).rare(), unit.weapon);
  visit(identity.value("master", 3).rare(), unit.master);

  constexpr Group body{10};
  visit(body.change("forward_speed", 5, i32).rare().carried(), unit.forward_speed);
  visit(body.value("parent", 4).rare(), unit.parent);
  visit(body.value("attachment", 2).rare(), unit.attachment);
  visit(body.value("align_left", 2, u31).rare().carried(), unit.align_left);
  visit(body.value("rebounds", 1, u31).rare().carried(), unit.rebounds);
  visit(body.value("rebound", 13, {0, 10'000}).rare().carried(), unit.rebound);
  visit(body.list("part_damage", most_described_parts), unit.part_damage);
}

/// The group of an element's fields means nothing.
inline constexpr Group element{};

template <MaybeConst<VisibleEffect> Record, class Visit>
void visit_fields(Record& effect, Visit& visit) {
  visit(element.value("effect", 3).rare(), effect.effect);
  visit(element.value("stacks", 1, u31).rare(), effect.stacks);
  visit(element.change("ends", 10, u32).rare(), effect.ends);
}

template <MaybeConst<VisiblePart> Record, class Visit>
void visit_fields(Record& part, Visit& visit) {
  visit(element.value("part", 2).rare(), part.part);
  visit(element.change("damage", 5, u31).rare(), part.damage);
}

template <MaybeConst<VisibleTag> Record, class Visit>
void visit_fields(Record& tag, Visit& visit) {
  visit(element.value("tag", 8).rare(), tag.tag);
}

template <MaybeConst<VisibleVariable> Record, class Visit>
void visit_fields(Record& held, Visit& visit) {
  visit(element.value("variable", 2).rare(), held.variable);
  visit(element.change("value", 15, wide).rare(), held.value);
}

template <MaybeConst<VisibleThing> Record, class Visit>
void visit_fields(Record& thing, Visit& visit) {
  constexpr Group place{0};
  visit(place.change("position[0]", 8, in_world), thing.position[0]);
  visit(place.change("position[1]", 7, in_world).rare(), thing.position[1]);
  visit(place.change("position[2]", 8, in_world), thing.position[2]);
  constexpr Group flight{1};
  visit(flight.change("velocity[0]", 9, in_world).rare(), thing.velocity[0]);
  visit(flight.change("velocity[1]", 7, in_world).rare(), thing.velocity[1]);
  visit(flight.change("velocity[2]", 9, in_world).rare(), thing.velocity[2]);
  constexpr Group identity{2};
  visit(identity.value("stage", 1, {0, number(ThingStage::pickup)}).rare(), thing.stage);
  visit(identity.value("type", 3).rare(), thing.type);
  visit(identity.value("owner", 3).rare(), thing.owner);
  visit(identity.value("team", 2, u16).rare(), thing.team);
  visit(identity.value("count", 3, u31).rare(), thing.count);
  visit(identity.value("skill", 4).rare().carried(), thing.skill);
  visit(identity.value("target", 3).rare().carried(), thing.target);
  visit(identity.value("starts", 14).rare().carried(), thing.starts);

  constexpr Group turning{3};
  visit(turning.turn("yaw", 6, yaw_steps), thing.yaw);
}

template <MaybeConst<Scoreboard> Record, class Visit>
void visit_fields(Record& board, Visit& visit) {
  constexpr Group all{0};
  visit(all.value("phase", 2, {0, number(Phase::between_rounds)}).rare(), board.phase);
  visit(all.value("ends", 14).rare(), board.ends);
  visit(all.value("wave", 3, u31).rare(), board.wave);
  visit(all.value("winner", 2, {0, u16.most + 1}).rare(), board.winner);
  visit(all.list("scores", u16.most + 1), board.scores);
  visit(all.list("figures", max_visible_units), board.figures);
  constexpr Group rules{1};
  constexpr std::size_t most_owners = 1 + (u16.most + 1) + max_visible_units;
  visit(rules.value("rounds_played", 1, u31).rare(), board.rounds_played);
  visit(rules.list("variables", most_owners * most_described_variables), board.variables);
  visit(rules.list("timers", most_described_timers), board.timers);
}

template <MaybeConst<BoardVariable> Record, class Visit>
void visit_fields(Record& held, Visit& visit) {
  visit(element.value("variable", 2).rare(), held.variable);
  visit(element.value("owner", 2).rare(), held.owner);
  visit(element.change("value", 15, wide).rare(), held.value);
}

template <MaybeConst<VisibleTimer> Record, class Visit>
void visit_fields(Record& timer, Visit& visit) {
  visit(element.value("timer", 2).rare(), timer.timer);
  visit(element.change("ends", 10, u32).rare(), timer.ends);
}

template <MaybeConst<TeamScore> Record, class Visit>
void visit_fields(Record& score, Visit& visit) {
  visit(element.value("team", 2, u16).rare(), score.team);
  visit(element.change("points", 2, i32).rare(), score.points);
}

template <MaybeConst<UnitFigures> Record, class Visit>
void visit_fields(Record& figures, Visit& visit) {
  visit(element.value("unit", 3), figures.unit);
  visit(element.value("kills", 2, u31), figures.kills);
  visit(element.value("deaths", 2, u31), figures.deaths);
  visit(element.value("hits", 3, u31), figures.hits);
  visit(element.value("guards", 3, u31), figures.guards);
  visit(element.value("damage_dealt", 6, {0, most_damage_shown}), figures.damage_dealt);
  visit(element.value("damage_taken", 6, {0, most_damage_shown}), figures.damage_taken);
  visit(element.value("assists", 2, u31), figures.assists);
}

template <MaybeConst<Own> Record, class Visit>
void visit_fields(Record& own, Visit& visit) {
  constexpr Group motion{0};
  visit(motion.change("frame_applied", 4, u32), own.frame_applied);
  visit(motion.change("x", 31, wide).rare(), own.x);
  visit(motion.change("z", 31, wide).rare(), own.z);
  visit(motion.change("yaw", 25, i32).rare(), own.yaw);
  visit(motion.change("stride_x", 27, wide).rare(), own.stride_x);
  visit(motion.change("stride_z", 27, wide).rare(), own.stride_z);
  constexpr Group kit{1};
  visit(kit.change("charge", 10, i32).rare(), own.charge);
  visit(kit.list("resources", u16.most), own.resources);
  visit(kit.list("skills", u16.most), own.skills);
  visit(kit.list("items", u16.most), own.items);
  constexpr Group meters{2};
  visit(meters.value("combo", 1, u31).rare(), own.combo);
  visit(meters.change("poise", 6, u31).rare(), own.poise);
  visit(meters.change("guard_points", 6, u31).rare(), own.guard_points);
  visit(meters.change("frames_late", 2, u32).rare(), own.frames_late);
  constexpr Group height{3};
  visit(height.change("y", 31, wide).rare(), own.y);
  visit(height.change("rise", 33, wide).rare(), own.rise);
  visit(height.value("air_jumps", 1, u31).rare(), own.air_jumps);
  constexpr Group identity{4};
  visit(identity.value("unit", 3).rare(), own.unit);
  visit(identity.value("move_speed", 16, u31).rare(), own.move_speed);
  visit(identity.list("variables", most_described_variables), own.variables);
  visit(identity.value("loadout", 2).rare(), own.loadout);
  visit(identity.value("next_loadout", 2).rare(), own.next_loadout);
}

template <MaybeConst<OwnResource> Record, class Visit>
void visit_fields(Record& resource, Visit& visit) {
  visit(element.value("resource", 2).rare(), resource.resource);
  visit(element.change("amount", 15, wide).rare(), resource.amount);
  visit(element.change("max", 20, wide).rare(), resource.max);
}

template <MaybeConst<OwnSkill> Record, class Visit>
void visit_fields(Record& skill, Visit& visit) {
  visit(element.value("slot", 3).rare(), skill.slot);
  visit(element.value("skill", 4).rare(), skill.skill);
  visit(element.value("level", 1, u31).rare(), skill.level);
  visit(element.value("charges", 1, u31).rare(), skill.charges);
  visit(element.change("ready_in", 4, u31).rare(), skill.ready_in);
}

template <MaybeConst<OwnItem> Record, class Visit>
void visit_fields(Record& item, Visit& visit) {
  visit(element.value("item", 3).rare(), item.item);
  visit(element.change("count", 2, u31).rare(), item.count);
  visit(element.change("loaded", 2, u31).rare(), item.loaded);
  visit(element.value("equipped", 1, bit).rare(), item.equipped);
}

/// An event is always coded against a blank one. Its tick is not a field.
template <MaybeConst<Event> Record, class Visit>
void visit_fields(Record& event, Visit& visit) {
  constexpr Group always{0};
  visit(always.value("kind", 2, u8), event.kind);
  visit(always.value("unit", 5), event.unit);
  visit(always.value("subject", 5), event.subject);
  visit(always.value("from", 5).rare(), event.from);
  constexpr Group often{1};
  visit(often.value("other", 4).rare(), event.other);
  visit(often.change("amount", 5, wide).rare(), event.amount);
  visit(often.value("layer", 1, u8).rare(), event.layer);
  constexpr Group contact{2};
  visit(contact.value("crit", 0, bit), event.crit);
  visit(contact.value("hit_effect", 1), event.hit_effect);
  visit(contact.change("point[0]", 15, i32), event.point[0]);
  visit(contact.change("point[1]", 12, i32), event.point[1]);
  visit(contact.change("point[2]", 15, i32), event.point[2]);
  visit(contact.change("normal[0]", 11, i16), event.normal[0]);
  visit(contact.change("normal[1]", 10, i16).rare(), event.normal[1]);
  visit(contact.change("normal[2]", 11, i16), event.normal[2]);
  constexpr Group projectile{3};
  visit(projectile.value("projectile", 3), event.projectile);
  visit(projectile.value("thing", 9), event.thing);
}

}  // namespace riposte::wire::replicated
