#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "sim/state/world.hpp"

// The one list of the world's fields. Hashes, keyframes and differences all walk it, so they cannot disagree.
//
// A tag is permanent: never change one, and never use one again. A new field must be 0 wherever its feature is not
// in use, which leaves the hashes of older recordings as they were. A list within a record takes its tag from the same
// numbers as that record's fields.

namespace riposte::sim {

/// Fields that tend to be 0 together. It only lets the hash pass over them quickly, and changes no result.
enum class Group : std::uint8_t { usual, mind, fray, rare };

struct Field {
  std::uint32_t tag = 0;
  std::string_view name;
  Group group = Group::usual;
};

template <class T, class Record>
concept MaybeConst = std::is_same_v<std::remove_const_t<T>, Record>;

template <MaybeConst<World> Record, class Visit>
constexpr void visit_fields(Record& world, Visit&& visit) {
  visit(Field{1, "seed"}, world.seed);
  visit(Field{2, "tick"}, world.tick);
  visit(Field{3, "friendly_fire"}, world.friendly_fire);
  visit(Field{4, "last_id"}, world.last_id);
  visit(Field{5, "shared_hit_stop"}, world.shared_hit_stop);
  visit(Field{6, "arena"}, world.arena);
  visit(Field{7, "mode"}, world.mode);
  visit(Field{8, "wave"}, world.wave);
  visit(Field{9, "wave_in"}, world.wave_in);
  visit(Field{10, "is_over"}, world.is_over);
  visit(Field{11, "winner"}, world.winner);
  visit(Field{12, "last_thing"}, world.last_thing);
  visit(Field{13, "freeze"}, world.freeze);
  visit(Field{14, "ease_left"}, world.ease_left);
  visit(Field{15, "keeps_trails"}, world.keeps_trails);
}

/// The world's lists of records.
template <MaybeConst<World> Record, class Visit>
constexpr void visit_lists(Record& world, Visit&& visit) {
  visit(Field{1, "units"}, world.units);
  visit(Field{2, "touches"}, world.touches);
  visit(Field{3, "scores"}, world.scores);
  visit(Field{4, "projectiles"}, world.projectiles);
  visit(Field{5, "pickups"}, world.pickups);
  visit(Field{6, "retired"}, world.retired);
}

/// Its tags are among a unit's, since the base layer's are fields of the unit.
template <MaybeConst<Machine> Record, class Visit>
constexpr void visit_fields(Record& machine, Visit&& visit) {
  using enum Group;
  visit(Field{13, "machine.state"}, machine.state);
  visit(Field{14, "machine.before"}, machine.before);
  visit(Field{15, "machine.time"}, machine.time);
  visit(Field{16, "machine.entries"}, machine.entries);
  visit(Field{17, "machine.stopped", rare}, machine.stopped);
  visit(Field{45, "machine.repeats", rare}, machine.repeats);
  visit(Field{46, "machine.looped", rare}, machine.looped);
  visit(Field{111, "machine.layer", fray}, machine.layer);
  visit(Field{112, "machine.use.skill"}, machine.use.skill);
  visit(Field{113, "machine.use.level"}, machine.use.level);
  visit(Field{114, "machine.use.charge", rare}, machine.use.charge);
  visit(Field{115, "machine.use.unpaid", rare}, machine.use.unpaid);
  visit(Field{116, "machine.use.unreleased", rare}, machine.use.unreleased);
  visit(Field{117, "machine.use.exhausted", rare}, machine.use.exhausted);
  visit(Field{131, "machine.use.weapon", rare}, machine.use.weapon);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_fields(Record& unit, Visit&& visit) {
  using enum Group;
  visit(Field{1, "id"}, unit.id);
  visit(Field{2, "type"}, unit.type);
  visit(Field{3, "team"}, unit.team);
  visit(Field{4, "seat", fray}, unit.seat);
  visit(Field{5, "hp"}, unit.hp);
  visit(Field{6, "position.x"}, unit.position.x.raw);
  visit(Field{7, "position.y", rare}, unit.position.y.raw);
  visit(Field{8, "position.z"}, unit.position.z.raw);
  visit(Field{9, "yaw"}, unit.yaw.raw);
  visit(Field{10, "rise", rare}, unit.rise.raw);
  visit(Field{11, "airborne", rare}, unit.airborne);
  visit(Field{12, "freeze", fray}, unit.freeze);
  visit_fields(unit.machine, visit);
  visit(Field{18, "input.move_x"}, unit.input.move_x);
  visit(Field{19, "input.move_z"}, unit.input.move_z);
  visit(Field{20, "input.held", fray}, unit.input.held);
  visit(Field{21, "input.pressed"}, unit.input.pressed);
  visit(Field{22, "input.aim_yaw", fray}, unit.input.aim_yaw.raw);
  visit(Field{23, "input.aim_pitch", fray}, unit.input.aim_pitch.raw);
  visit(Field{24, "steer.x"}, unit.steer.x.raw);
  visit(Field{25, "steer.z"}, unit.steer.z.raw);
  visit(Field{26, "bearing"}, unit.bearing.raw);
  visit(Field{27, "mind.ai", mind}, unit.mind.ai);
  visit(Field{28, "mind.target", mind}, unit.mind.target);
  visit(Field{29, "mind.look_in", mind}, unit.mind.look_in);
  visit(Field{30, "mind.attack_in", mind}, unit.mind.attack_in);
  visit(Field{31, "rolls_drawn.crit"}, unit.rolls_drawn[number(RollKind::crit)]);
  visit(Field{32, "rolls_drawn.kill", fray}, unit.rolls_drawn[number(RollKind::kill)]);
  visit(Field{33, "rolls_drawn.ai", fray}, unit.rolls_drawn[number(RollKind::ai)]);
  visit(Field{34, "home.x"}, unit.home.x.raw);
  visit(Field{35, "home.y", rare}, unit.home.y.raw);
  visit(Field{36, "home.z"}, unit.home.z.raw);
  visit(Field{37, "home_yaw"}, unit.home_yaw.raw);
  visit(Field{38, "respawn_delay", fray}, unit.respawn_delay);
  visit(Field{39, "respawn_in", fray}, unit.respawn_in);
  visit(Field{40, "presses"}, unit.presses);
  visit(Field{41, "releases"}, unit.releases);
  visit(Field{43, "ease_left", fray}, unit.ease_left);
  visit(Field{44, "ease_length", fray}, unit.ease_length);
  visit(Field{47, "stride.x", fray}, unit.stride.x.raw);
  visit(Field{48, "stride.z", fray}, unit.stride.z.raw);
  visit(Field{49, "shove.x", fray}, unit.shove.x.raw);
  visit(Field{50, "shove.z", fray}, unit.shove.z.raw);
  visit(Field{51, "shove_left", fray}, unit.shove_left);
  visit(Field{52, "ledge.x", rare}, unit.ledge.x.raw);
  visit(Field{53, "ledge.y", rare}, unit.ledge.y.raw);
  visit(Field{54, "ledge.z", rare}, unit.ledge.z.raw);
  visit(Field{55, "stoop", rare}, unit.stoop.raw);
  visit(Field{56, "air_jumps", rare}, unit.air_jumps);
  visit(Field{57, "lock", fray}, unit.lock);
  visit(Field{58, "switches", fray}, unit.switches);
  visit(Field{59, "combo", fray}, unit.combo);
  visit(Field{60, "combo_left", fray}, unit.combo_left);
  visit(Field{61, "poise.points", fray}, unit.poise.points);
  visit(Field{62, "poise.heals_in", fray}, unit.poise.heals_in);
  visit(Field{63, "guard.points", fray}, unit.guard.points);
  visit(Field{64, "guard.heals_in", fray}, unit.guard.heals_in);
  visit(Field{65, "struck_by", rare}, unit.struck_by);
  visit(Field{66, "credit_left", rare}, unit.credit_left);
  visit(Field{67, "roams", fray}, unit.roams);
  visit(Field{68, "from_wave", rare}, unit.from_wave);
  visit(Field{69, "figures.kills", fray}, unit.figures.kills);
  visit(Field{70, "figures.deaths", fray}, unit.figures.deaths);
  visit(Field{71, "figures.hits", fray}, unit.figures.hits);
  visit(Field{72, "figures.guards", fray}, unit.figures.guards);
  visit(Field{73, "figures.damage_dealt", fray}, unit.figures.damage_dealt);
  visit(Field{74, "figures.damage_taken", fray}, unit.figures.damage_taken);
  visit(Field{75, "history.steps", rare}, unit.history.steps);
  visit(Field{76, "history.ages", rare}, unit.history.ages);
  visit(Field{77, "history.flick", fray}, unit.history.flick.raw);
  visit(Field{78, "taps"}, unit.taps);
  visit(Field{79, "sequences"}, unit.sequences);
  visit(Field{80, "charging"}, unit.charging);
  visit(Field{81, "mind.mood", mind}, unit.mind.mood);
  visit(Field{82, "mind.wait", mind}, unit.mind.wait);
  visit(Field{83, "mind.unseen", mind}, unit.mind.unseen);
  visit(Field{84, "mind.provoker", mind}, unit.mind.provoker);
  visit(Field{85, "mind.post.x", mind}, unit.mind.post.x.raw);
  visit(Field{86, "mind.post.y", mind}, unit.mind.post.y.raw);
  visit(Field{87, "mind.post.z", mind}, unit.mind.post.z.raw);
  visit(Field{88, "mind.route", mind}, unit.mind.route);
  visit(Field{89, "mind.stop", mind}, unit.mind.stop);
  visit(Field{90, "mind.plan", mind}, unit.mind.plan);
  visit(Field{91, "mind.plan_left", mind}, unit.mind.plan_left);
  visit(Field{92, "mind.turn_left", mind}, unit.mind.turn_left);
  visit(Field{93, "mind.answered", mind}, unit.mind.answered);
  visit(Field{94, "mind.chained", mind}, unit.mind.chained);
  visit(Field{95, "mind.rule", mind}, unit.mind.rule);
  visit(Field{96, "mind.rules_spent", mind}, unit.mind.rules_spent);
  visit(Field{97, "mind.rule_waits"}, unit.mind.rule_waits);
  visit(Field{98, "mind.has_detour", mind}, unit.mind.has_detour);
  visit(Field{99, "mind.detour.x", mind}, unit.mind.detour.x.raw);
  visit(Field{100, "mind.detour.z", mind}, unit.mind.detour.z.raw);
  visit(Field{101, "mind.search_in", mind}, unit.mind.search_in);
  visit(Field{102, "mind.search_wait", mind}, unit.mind.search_wait);
  visit(Field{103, "mind.first_ai", mind}, unit.mind.first_ai);
  visit(Field{104, "mind.turn_wait", mind}, unit.mind.turn_wait);
  visit(Field{105, "mind.detour.y", mind}, unit.mind.detour.y.raw);
  visit(Field{106, "mantles", rare}, unit.mantles);
  visit(Field{107, "mind.is_cut_off", mind}, unit.mind.is_cut_off);
  visit(Field{108, "mind.shunned", mind}, unit.mind.shunned);
  visit(Field{109, "mind.shun_left", mind}, unit.mind.shun_left);
  visit(Field{110, "mind.is_wary", mind}, unit.mind.is_wary);
  visit(Field{118, "untold", fray}, unit.untold);
  visit(Field{119, "levels_gained", rare}, unit.levels_gained);
  visit(Field{120, "master", rare}, unit.master);
  visit(Field{121, "life_left", rare}, unit.life_left);
  visit(Field{122, "mind.holding", mind}, unit.mind.holding);
  visit(Field{123, "mind.hold_left", mind}, unit.mind.hold_left);
  visit(Field{124, "mind.evaded", mind}, unit.mind.evaded);
  visit(Field{125, "rolls_drawn.effect", fray}, unit.rolls_drawn[number(RollKind::effect)]);
  visit(Field{126, "rolls_drawn.spread", fray}, unit.rolls_drawn[number(RollKind::spread)]);
  visit(Field{132, "input.rewind", fray}, unit.input.rewind);
  visit(Field{133, "build.has_items", rare}, unit.build.has_items);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_lists(Record& unit, Visit&& visit) {
  visit(Field{42, "cooldowns"}, unit.cooldowns);
  visit(Field{127, "layers"}, unit.layers);
  visit(Field{128, "reserves"}, unit.reserves);
  visit(Field{129, "statuses"}, unit.statuses);
  visit(Field{130, "belongings"}, unit.belongings);
  visit(Field{134, "build.perks"}, unit.build.perks);
  visit(Field{135, "build.skills"}, unit.build.skills);
  visit(Field{136, "build.items"}, unit.build.items);
  visit(Field{137, "tallies"}, unit.tallies);
  visit(Field{138, "trail"}, unit.trail);
}

template <MaybeConst<Perk> Record, class Visit>
constexpr void visit_fields(Record& perk, Visit&& visit) {
  visit(Field{1, "item"}, perk.item);
  visit(Field{2, "stat"}, perk.stat);
  visit(Field{3, "operation"}, perk.operation);
  visit(Field{4, "value"}, perk.value.raw);
}

template <MaybeConst<SlottedSkill> Record, class Visit>
constexpr void visit_fields(Record& slotted, Visit&& visit) {
  visit(Field{1, "slot"}, slotted.slot);
  visit(Field{2, "skill"}, slotted.skill);
  visit(Field{3, "level"}, slotted.level);
}

template <MaybeConst<Tally> Record, class Visit>
constexpr void visit_fields(Record& tally, Visit&& visit) {
  visit(Field{1, "of"}, tally.of);
  visit(Field{2, "subject"}, tally.subject);
  visit(Field{3, "count"}, tally.count);
}

template <MaybeConst<Footprint> Record, class Visit>
constexpr void visit_fields(Record& pose, Visit&& visit) {
  visit(Field{1, "tick"}, pose.tick);
  visit(Field{2, "position.x"}, pose.position.x.raw);
  visit(Field{3, "position.y"}, pose.position.y.raw);
  visit(Field{4, "position.z"}, pose.position.z.raw);
  visit(Field{5, "stoop"}, pose.stoop.raw);
  visit(Field{6, "blinked"}, pose.blinked);
}

template <MaybeConst<Cooldown> Record, class Visit>
constexpr void visit_fields(Record& cooldown, Visit&& visit) {
  visit(Field{1, "key"}, cooldown.key);
  visit(Field{2, "spent"}, cooldown.spent);
  visit(Field{3, "left"}, cooldown.left);
  visit(Field{4, "length"}, cooldown.length);
}

template <MaybeConst<Reserve> Record, class Visit>
constexpr void visit_fields(Record& reserve, Visit&& visit) {
  visit(Field{1, "amount"}, reserve.amount);
  visit(Field{2, "wait"}, reserve.wait);
}

/// Its tags are among those of the record that it is part of.
template <MaybeConst<Source> Record, class Visit>
constexpr void visit_fields(Record& source, Visit&& visit) {
  visit(Field{101, "source.unit"}, source.unit);
  visit(Field{102, "source.team"}, source.team);
  visit(Field{103, "source.skill"}, source.skill);
  visit(Field{104, "source.level"}, source.level);
  visit(Field{105, "source.power"}, source.power.raw);
  visit(Field{106, "source.phy_atk"}, source.phy_atk.raw);
  visit(Field{107, "source.magic_atk"}, source.magic_atk.raw);
  visit(Field{108, "source.crit_rate"}, source.crit_rate.raw);
  visit(Field{109, "source.crit_multiplier"}, source.crit_multiplier.raw);
}

template <MaybeConst<Status> Record, class Visit>
constexpr void visit_fields(Record& status, Visit&& visit) {
  visit(Field{1, "effect"}, status.effect);
  visit(Field{2, "is_passive"}, status.is_passive);
  visit_fields(status.source, visit);
  visit(Field{3, "stacks"}, status.stacks);
  visit(Field{4, "left"}, status.left);
  visit(Field{5, "pulse_in"}, status.pulse_in);
  visit(Field{6, "owed"}, status.owed.raw);
  visit(Field{7, "basis"}, status.basis);
  visit(Field{8, "shield"}, status.shield);
}

template <MaybeConst<Belonging> Record, class Visit>
constexpr void visit_fields(Record& belonging, Visit&& visit) {
  visit(Field{1, "item"}, belonging.item);
  visit(Field{2, "count"}, belonging.count);
  visit(Field{3, "loaded"}, belonging.loaded);
  visit(Field{4, "equipped"}, belonging.equipped);
}

template <MaybeConst<Victim> Record, class Visit>
constexpr void visit_fields(Record& victim, Visit&& visit) {
  visit(Field{1, "unit"}, victim.unit);
  visit(Field{2, "again_in"}, victim.again_in);
  visit(Field{3, "is_pulled"}, victim.is_pulled);
  visit(Field{4, "offset.x"}, victim.offset.x.raw);
  visit(Field{5, "offset.z"}, victim.offset.z.raw);
}

template <MaybeConst<Projectile> Record, class Visit>
constexpr void visit_fields(Record& projectile, Visit&& visit) {
  visit(Field{1, "id"}, projectile.id);
  visit(Field{2, "type"}, projectile.type);
  visit_fields(projectile.source, visit);
  visit(Field{3, "stage"}, projectile.stage);
  visit(Field{4, "wait"}, projectile.wait);
  visit(Field{5, "age"}, projectile.age);
  visit(Field{6, "position.x"}, projectile.position.x.raw);
  visit(Field{7, "position.y"}, projectile.position.y.raw);
  visit(Field{8, "position.z"}, projectile.position.z.raw);
  visit(Field{9, "heading.x"}, projectile.heading.x.raw);
  visit(Field{10, "heading.y"}, projectile.heading.y.raw);
  visit(Field{11, "heading.z"}, projectile.heading.z.raw);
  visit(Field{12, "speed"}, projectile.speed.raw);
  visit(Field{13, "flown"}, projectile.flown.raw);
  visit(Field{14, "target"}, projectile.target);
  visit(Field{15, "offset.x"}, projectile.offset.x.raw);
  visit(Field{16, "offset.y"}, projectile.offset.y.raw);
  visit(Field{17, "offset.z"}, projectile.offset.z.raw);
  visit(Field{18, "pierced"}, projectile.pierced);
  visit(Field{19, "bounced"}, projectile.bounced);
  visit(Field{20, "chained"}, projectile.chained);
  visit(Field{22, "rewind"}, projectile.rewind);
}

template <MaybeConst<Projectile> Record, class Visit>
constexpr void visit_lists(Record& projectile, Visit&& visit) {
  visit(Field{21, "victims"}, projectile.victims);
}

template <MaybeConst<Pickup> Record, class Visit>
constexpr void visit_fields(Record& pickup, Visit&& visit) {
  visit(Field{1, "id"}, pickup.id);
  visit(Field{2, "item"}, pickup.item);
  visit(Field{3, "count"}, pickup.count);
  visit(Field{4, "loaded"}, pickup.loaded);
  visit(Field{5, "position.x"}, pickup.position.x.raw);
  visit(Field{6, "position.y"}, pickup.position.y.raw);
  visit(Field{7, "position.z"}, pickup.position.z.raw);
  visit(Field{8, "spot"}, pickup.spot);
  visit(Field{9, "wait"}, pickup.wait);
}

template <MaybeConst<Touch> Record, class Visit>
constexpr void visit_fields(Record& touch, Visit&& visit) {
  visit(Field{1, "attacker"}, touch.attacker);
  visit(Field{2, "strike"}, touch.strike);
  visit(Field{3, "victim"}, touch.victim);
  visit(Field{4, "entry"}, touch.entry);
  visit(Field{5, "again_in"}, touch.again_in);
  visit(Field{6, "is_ready"}, touch.is_ready);
  visit(Field{7, "layer"}, touch.layer);
}

template <MaybeConst<Score> Record, class Visit>
constexpr void visit_fields(Record& score, Visit&& visit) {
  visit(Field{1, "team"}, score.team);
  visit(Field{2, "points"}, score.points);
}

/// Visits the lists within a record of one of the world's lists, if it has any.
template <class Record, class Visit>
constexpr void visit_inner_lists(Record& record, Visit&& visit) {
  if constexpr (MaybeConst<Record, Unit> || MaybeConst<Record, Projectile>) visit_lists(record, visit);
}

template <class Value>
concept Array = requires { typename std::tuple_size<Value>::type; };

/// A field's tag together with a place in it, which is 0 unless the field is an array or a set of timers.
constexpr std::uint32_t field_code(const Field& field, std::uint32_t place) {
  return field.tag * Timers::count + place;
}

/// Calls `visit(field, place, value)` for each integer of a record. Timers that are not running are left out.
template <class Record, class Visit>
constexpr void visit_values(const Record& record, Visit&& visit) {
  visit_fields(record, [&]<class Value>(const Field& field, const Value& value) {
    if constexpr (std::is_same_v<Value, Timers>) {
      Timers::for_each_bit(value.running(), [&](std::uint32_t timer) { visit(field, timer, value.left(timer)); });
    } else if constexpr (Array<Value>) {
      for (std::uint32_t place = 0; place < value.size(); ++place) visit(field, place, value[place]);
    } else {
      visit(field, 0, static_cast<std::int64_t>(value));
    }
  });
}

}  // namespace riposte::sim
