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
enum class Group : std::uint8_t { usual, ai, combat, rare };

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
  visit(Field{12, "last_entity"}, world.last_entity);
  visit(Field{13, "freeze"}, world.freeze);
  visit(Field{14, "ease_left"}, world.ease_left);
  visit(Field{15, "keeps_pose_history"}, world.keeps_pose_history);
}

/// The world's lists of records.
template <MaybeConst<World> Record, class Visit>
constexpr void visit_lists(Record& world, Visit&& visit) {
  visit(Field{1, "units"}, world.units);
  visit(Field{2, "hit_records"}, world.hit_records);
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
  visit(Field{111, "machine.layer", combat}, machine.layer);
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
  visit(Field{4, "seat", combat}, unit.seat);
  visit(Field{5, "hp"}, unit.hp);
  visit(Field{6, "position.x"}, unit.position.x.raw);
  visit(Field{7, "position.y", rare}, unit.position.y.raw);
  visit(Field{8, "position.z"}, unit.position.z.raw);
  visit(Field{9, "yaw"}, unit.yaw.raw);
  visit(Field{10, "velocity_y", rare}, unit.velocity_y.raw);
  visit(Field{11, "airborne", rare}, unit.airborne);
  visit(Field{12, "freeze", combat}, unit.freeze);
  visit_fields(unit.machine, visit);
  visit(Field{18, "input.move_x"}, unit.input.move_x);
  visit(Field{19, "input.move_z"}, unit.input.move_z);
  visit(Field{20, "input.held", combat}, unit.input.held);
  visit(Field{21, "input.pressed"}, unit.input.pressed);
  visit(Field{22, "input.aim_yaw", combat}, unit.input.aim_yaw.raw);
  visit(Field{23, "input.aim_pitch", combat}, unit.input.aim_pitch.raw);
  visit(Field{24, "move_input.x"}, unit.move_input.x.raw);
  visit(Field{25, "move_input.z"}, unit.move_input.z.raw);
  visit(Field{26, "bearing"}, unit.bearing.raw);
  visit(Field{27, "ai.profile", ai}, unit.ai.profile);
  visit(Field{28, "ai.target", ai}, unit.ai.target);
  visit(Field{29, "ai.look_in", ai}, unit.ai.look_in);
  visit(Field{30, "ai.attack_in", ai}, unit.ai.attack_in);
  visit(Field{31, "rolls_drawn.crit"}, unit.rolls_drawn[number(RollKind::crit)]);
  visit(Field{32, "rolls_drawn.kill", combat}, unit.rolls_drawn[number(RollKind::kill)]);
  visit(Field{33, "rolls_drawn.ai", combat}, unit.rolls_drawn[number(RollKind::ai)]);
  visit(Field{34, "home.x"}, unit.home.x.raw);
  visit(Field{35, "home.y", rare}, unit.home.y.raw);
  visit(Field{36, "home.z"}, unit.home.z.raw);
  visit(Field{37, "home_yaw"}, unit.home_yaw.raw);
  visit(Field{38, "respawn_delay", combat}, unit.respawn_delay);
  visit(Field{39, "respawn_in", combat}, unit.respawn_in);
  visit(Field{40, "presses"}, unit.presses);
  visit(Field{41, "releases"}, unit.releases);
  visit(Field{43, "ease_left", combat}, unit.ease_left);
  visit(Field{44, "ease_length", combat}, unit.ease_length);
  visit(Field{47, "stride.x", combat}, unit.stride.x.raw);
  visit(Field{48, "stride.z", combat}, unit.stride.z.raw);
  visit(Field{49, "knockback.x", combat}, unit.knockback.x.raw);
  visit(Field{50, "knockback.z", combat}, unit.knockback.z.raw);
  visit(Field{51, "knockback_left", combat}, unit.knockback_left);
  visit(Field{52, "ledge.x", rare}, unit.ledge.x.raw);
  visit(Field{53, "ledge.y", rare}, unit.ledge.y.raw);
  visit(Field{54, "ledge.z", rare}, unit.ledge.z.raw);
  visit(Field{55, "stoop", rare}, unit.crouch_depth.raw);
  visit(Field{56, "air_jumps", rare}, unit.air_jumps);
  visit(Field{57, "lock", combat}, unit.lock);
  visit(Field{58, "switches", combat}, unit.switches);
  visit(Field{59, "combo", combat}, unit.combo);
  visit(Field{60, "combo_left", combat}, unit.combo_left);
  visit(Field{61, "poise.points", combat}, unit.poise.points);
  visit(Field{62, "poise.heals_in", combat}, unit.poise.heals_in);
  visit(Field{63, "guard.points", combat}, unit.guard.points);
  visit(Field{64, "guard.heals_in", combat}, unit.guard.heals_in);
  visit(Field{65, "struck_by", rare}, unit.struck_by);
  visit(Field{66, "credit_left", rare}, unit.credit_left);
  visit(Field{67, "roams", combat}, unit.roams);
  visit(Field{68, "from_wave", rare}, unit.from_wave);
  visit(Field{69, "figures.kills", combat}, unit.match_stats.kills);
  visit(Field{70, "figures.deaths", combat}, unit.match_stats.deaths);
  visit(Field{71, "figures.hits", combat}, unit.match_stats.hits);
  visit(Field{72, "figures.guards", combat}, unit.match_stats.guards);
  visit(Field{73, "figures.damage_dealt", combat}, unit.match_stats.damage_dealt);
  visit(Field{74, "figures.damage_taken", combat}, unit.match_stats.damage_taken);
  visit(Field{75, "history.steps", rare}, unit.history.steps);
  visit(Field{76, "history.ages", rare}, unit.history.ages);
  visit(Field{77, "history.flick", combat}, unit.history.flick.raw);
  visit(Field{78, "taps"}, unit.taps);
  visit(Field{79, "sequences"}, unit.sequences);
  visit(Field{80, "charging"}, unit.charging);
  visit(Field{81, "ai.mood", ai}, unit.ai.mood);
  visit(Field{82, "ai.wait", ai}, unit.ai.wait);
  visit(Field{83, "ai.unseen", ai}, unit.ai.unseen);
  visit(Field{84, "ai.provoker", ai}, unit.ai.provoker);
  visit(Field{85, "ai.post.x", ai}, unit.ai.post.x.raw);
  visit(Field{86, "ai.post.y", ai}, unit.ai.post.y.raw);
  visit(Field{87, "ai.post.z", ai}, unit.ai.post.z.raw);
  visit(Field{88, "ai.route", ai}, unit.ai.route);
  visit(Field{89, "ai.stop", ai}, unit.ai.stop);
  visit(Field{90, "ai.plan", ai}, unit.ai.plan);
  visit(Field{91, "ai.plan_left", ai}, unit.ai.plan_left);
  visit(Field{92, "ai.turn_left", ai}, unit.ai.turn_left);
  visit(Field{93, "ai.answered", ai}, unit.ai.answered);
  visit(Field{94, "ai.chained", ai}, unit.ai.chained);
  visit(Field{95, "ai.rule", ai}, unit.ai.rule);
  visit(Field{96, "ai.rules_spent", ai}, unit.ai.rules_spent);
  visit(Field{97, "ai.rule_waits"}, unit.ai.rule_waits);
  visit(Field{98, "ai.has_detour", ai}, unit.ai.has_detour);
  visit(Field{99, "ai.detour.x", ai}, unit.ai.detour.x.raw);
  visit(Field{100, "ai.detour.z", ai}, unit.ai.detour.z.raw);
  visit(Field{101, "ai.search_in", ai}, unit.ai.search_in);
  visit(Field{102, "ai.search_wait", ai}, unit.ai.search_wait);
  visit(Field{103, "ai.first_profile", ai}, unit.ai.first_profile);
  visit(Field{104, "ai.turn_wait", ai}, unit.ai.turn_wait);
  visit(Field{105, "ai.detour.y", ai}, unit.ai.detour.y.raw);
  visit(Field{106, "mantles", rare}, unit.mantles);
  visit(Field{107, "ai.is_cut_off", ai}, unit.ai.is_cut_off);
  visit(Field{108, "ai.shunned", ai}, unit.ai.shunned);
  visit(Field{109, "ai.shun_left", ai}, unit.ai.shun_left);
  visit(Field{110, "ai.is_wary", ai}, unit.ai.is_wary);
  visit(Field{118, "unanswered", combat}, unit.unanswered);
  visit(Field{119, "levels_gained", rare}, unit.levels_gained);
  visit(Field{120, "master", rare}, unit.master);
  visit(Field{121, "life_left", rare}, unit.life_left);
  visit(Field{122, "ai.holding", ai}, unit.ai.holding);
  visit(Field{123, "ai.hold_left", ai}, unit.ai.hold_left);
  visit(Field{124, "ai.evaded", ai}, unit.ai.evaded);
  visit(Field{125, "rolls_drawn.effect", combat}, unit.rolls_drawn[number(RollKind::effect)]);
  visit(Field{126, "rolls_drawn.spread", combat}, unit.rolls_drawn[number(RollKind::spread)]);
  visit(Field{132, "input.rewind", combat}, unit.input.rewind);
  visit(Field{133, "build.has_items", rare}, unit.build.has_items);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_lists(Record& unit, Visit&& visit) {
  visit(Field{42, "cooldowns"}, unit.cooldowns);
  visit(Field{127, "layers"}, unit.layers);
  visit(Field{128, "resources"}, unit.resources);
  visit(Field{129, "statuses"}, unit.statuses);
  visit(Field{130, "inventory"}, unit.inventory);
  visit(Field{134, "build.perks"}, unit.build.perks);
  visit(Field{135, "build.skills"}, unit.build.skills);
  visit(Field{136, "build.items"}, unit.build.items);
  visit(Field{137, "counters"}, unit.counters);
  visit(Field{138, "pose_history"}, unit.pose_history);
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

template <MaybeConst<StatCounter> Record, class Visit>
constexpr void visit_fields(Record& counter, Visit&& visit) {
  visit(Field{1, "of"}, counter.of);
  visit(Field{2, "subject"}, counter.subject);
  visit(Field{3, "count"}, counter.count);
}

template <MaybeConst<PoseSample> Record, class Visit>
constexpr void visit_fields(Record& pose, Visit&& visit) {
  visit(Field{1, "tick"}, pose.tick);
  visit(Field{2, "position.x"}, pose.position.x.raw);
  visit(Field{3, "position.y"}, pose.position.y.raw);
  visit(Field{4, "position.z"}, pose.position.z.raw);
  visit(Field{5, "stoop"}, pose.crouch_depth.raw);
  visit(Field{6, "blinked"}, pose.blinked);
}

template <MaybeConst<Cooldown> Record, class Visit>
constexpr void visit_fields(Record& cooldown, Visit&& visit) {
  visit(Field{1, "key"}, cooldown.key);
  visit(Field{2, "spent"}, cooldown.spent);
  visit(Field{3, "left"}, cooldown.left);
  visit(Field{4, "length"}, cooldown.length);
}

template <MaybeConst<ResourcePool> Record, class Visit>
constexpr void visit_fields(Record& pool, Visit&& visit) {
  visit(Field{1, "amount"}, pool.amount);
  visit(Field{2, "wait"}, pool.wait);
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

template <MaybeConst<ItemStack> Record, class Visit>
constexpr void visit_fields(Record& stack, Visit&& visit) {
  visit(Field{1, "item"}, stack.item);
  visit(Field{2, "count"}, stack.count);
  visit(Field{3, "loaded"}, stack.loaded);
  visit(Field{4, "equipped"}, stack.equipped);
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

template <MaybeConst<HitRecord> Record, class Visit>
constexpr void visit_fields(Record& record, Visit&& visit) {
  visit(Field{1, "attacker"}, record.attacker);
  visit(Field{2, "strike"}, record.strike);
  visit(Field{3, "victim"}, record.victim);
  visit(Field{4, "entry"}, record.entry);
  visit(Field{5, "again_in"}, record.again_in);
  visit(Field{6, "is_ready"}, record.is_ready);
  visit(Field{7, "layer"}, record.layer);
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
