#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include "core/members.hpp"
#include "sim/state/field.hpp"
#include "sim/state/world.hpp"

// The one list of the world's fields. Hashes, keyframes, differences, validation, remapping to another pack,
// respawning and prediction all walk it, so they cannot disagree. field.hpp says what a line can state.
//
// A tag is permanent: never change one, and never use one again. A new field must be 0 wherever its feature is not
// in use, which leaves the hashes of older recordings as they were. A list within a record takes its tag from the same
// numbers as that record's fields.

namespace riposte::sim {

template <MaybeConst<World> Record, class Visit>
constexpr void visit_fields(Record& world, Visit&& visit) {
  visit(Field{1, "seed"}.secret(), world.seed);
  visit(Field{2, "tick"}.viewed(), world.tick);
  visit(Field{3, "friendly_fire"}, world.friendly_fire);
  visit(Field{4, "last_id"}.secret(), world.last_id);
  visit(Field{5, "shared_hit_stop"}, world.shared_hit_stop);
  visit(Field{6, "arena"}.viewed(), world.arena);
  visit(Field{7, "mode"}, world.mode);
  visit(Field{8, "wave"}.secret(), world.wave);
  visit(Field{9, "wave_in"}.secret(), world.wave_in);
  visit(Field{10, "is_over"}, world.is_over);
  visit(Field{11, "winner"}.secret(), world.winner);
  visit(Field{12, "last_entity"}.secret(), world.last_entity);
  visit(Field{13, "freeze"}, world.freeze);
  visit(Field{14, "ease_left"}, world.ease_left);
  visit(Field{15, "keeps_pose_history"}, world.keeps_pose_history);
  visit(Field{16, "sight"}.in({0, world_reach.raw}), world.sight.raw);
  using enum Group;
  visit(Field{17, "rounds_played", rare}, world.rounds_played);
  visit(Field{18, "round_began", rare}, world.round_began);
  visit(Field{19, "round_in", rare}, world.round_in);
  visit(Field{20, "slow_motion.lag", rare}.in(within_tick), world.slow_motion.lag.raw);
  visit(Field{21, "slow_motion.left", rare}, world.slow_motion.left);
  visit(Field{22, "slow_motion.spared", rare}, world.slow_motion.spared);
  visit(Field{23, "time.lag", rare}.in(within_tick), world.time.lag.raw);
  visit(Field{24, "time.debt", rare}.in(within_tick), world.time.debt.raw);
  visit(Field{25, "time.skips", rare}, world.time.skips);
  visit(Field{26, "has_slowed_character", rare}, world.has_slowed_character);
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
  visit(Field{7, "variables"}, world.variables);
  visit(Field{8, "timers"}, world.timers);
}

/// Its tags are among a unit's, since the base layer's are fields of the unit.
template <MaybeConst<Machine> Record, class Visit>
constexpr void visit_fields(Record& machine, Visit&& visit) {
  using enum Group;
  visit(Field{13, "machine.state"}, machine.state);
  visit(Field{14, "machine.before"}, machine.before);
  visit(Field{15, "machine.time"}.viewed(), machine.time);
  visit(Field{16, "machine.entries"}.kept(), machine.entries);
  visit(Field{17, "machine.stopped", rare}, machine.stopped);
  visit(Field{45, "machine.repeats", rare}, machine.repeats);
  visit(Field{46, "machine.looped"}, machine.looped);
  visit(Field{111, "machine.layer", combat}.in({0, max_layers - 1}), machine.layer);
  visit(Field{112, "machine.use.skill"}, machine.use.skill);
  visit(Field{113, "machine.use.level"}, machine.use.level);
  visit(Field{114, "machine.use.charge", rare}, machine.use.charge);
  visit(Field{115, "machine.use.unpaid", rare}, machine.use.unpaid);
  visit(Field{116, "machine.use.unreleased", rare}, machine.use.unreleased);
  visit(Field{117, "machine.use.exhausted", rare}, machine.use.exhausted);
  visit(Field{131, "machine.use.weapon", rare}, machine.use.weapon);
  visit(Field{139, "machine.haste", combat}.in({-one.raw, one.raw * 128}), machine.haste.raw);
  visit(Field{140, "machine.carry", combat}.in(either_way(most_carry.raw)), machine.carry.raw);
}

/// Likewise.
template <MaybeConst<Input> Record, class Visit>
constexpr void visit_fields(Record& input, Visit&& visit) {
  using enum Group;
  visit(Field{18, "input.move_x"}.in(either_way(max_move_input)).kept().viewed(), input.move_x);
  visit(Field{19, "input.move_z"}.in(either_way(max_move_input)).kept().viewed(), input.move_z);
  visit(Field{20, "input.held", combat}.of(Indexes::buttons).kept().viewed(), input.held);
  visit(Field{21, "input.pressed"}.of(Indexes::buttons).kept().viewed(), input.pressed);
  visit(Field{22, "input.aim_yaw", combat}.in(one_turn).kept().viewed(), input.aim_yaw.raw);
  visit(Field{23, "input.aim_pitch", combat}.in(either_way(quarter_turn.raw)).kept().viewed(), input.aim_pitch.raw);
  visit(Field{132, "input.rewind", combat}.in({0, 1'000'000}).kept().viewed(), input.rewind);
  visit(Field{173, "input.cursor.point", rare}.in(in_world_millimetres).kept().viewed(), input.cursor.point);
  visit(Field{174, "input.cursor.has_point", rare}.kept().viewed(), input.cursor.has_point);
  visit(Field{175, "input.cursor.unit", rare}.kept().viewed(), input.cursor.unit);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_fields(Record& unit, Visit&& visit) {
  using enum Group;
  visit(Field{1, "id"}.kept().viewed(), unit.id);
  visit(Field{2, "type"}.kept(), unit.type);
  visit(Field{3, "team"}.kept(), unit.team);
  visit(Field{4, "seat", combat}.kept(), unit.seat);
  visit(Field{5, "hp"}.viewed(), unit.hp);
  visit(Field{6, "position.x"}.in(in_world).viewed(), unit.position.x.raw);
  visit(Field{7, "position.y", rare}.in(in_world).viewed(), unit.position.y.raw);
  visit(Field{8, "position.z"}.in(in_world).viewed(), unit.position.z.raw);
  visit(Field{9, "yaw"}.in(one_turn).viewed(), unit.yaw.raw);
  visit(Field{10, "velocity_y", rare}.in(either_way(max_fall_speed.raw)).viewed(), unit.velocity_y.raw);
  visit(Field{11, "airborne", rare}, unit.airborne);
  visit(Field{12, "freeze", combat}, unit.freeze);
  visit_fields(unit.machine, visit);
  visit_fields(unit.input, visit);
  visit(Field{24, "move_input.x"}.in(unit_length(1)).kept().viewed(), unit.move_input.x.raw);
  visit(Field{25, "move_input.z"}.in(unit_length(1)).kept().viewed(), unit.move_input.z.raw);
  visit(Field{26, "bearing"}.in(one_turn).kept().viewed(), unit.bearing.raw);
  visit(Field{27, "ai.profile", ai}, unit.ai.profile);
  visit(Field{28, "ai.target", ai}, unit.ai.target);
  visit(Field{29, "ai.look_in", ai}, unit.ai.look_in);
  visit(Field{30, "ai.attack_in", ai}, unit.ai.attack_in);
  visit(Field{31, "rolls_drawn.crit"}.kept().secret(), unit.rolls_drawn[number(RollKind::crit)]);
  visit(Field{32, "rolls_drawn.kill", combat}.kept().secret(), unit.rolls_drawn[number(RollKind::kill)]);
  visit(Field{33, "rolls_drawn.ai", combat}.kept().secret(), unit.rolls_drawn[number(RollKind::ai)]);
  visit(Field{34, "home.x"}.in(in_world).kept().secret(), unit.home.x.raw);
  visit(Field{35, "home.y", rare}.in(in_world).kept().secret(), unit.home.y.raw);
  visit(Field{36, "home.z"}.in(in_world).kept().secret(), unit.home.z.raw);
  visit(Field{37, "home_yaw"}.in(one_turn).kept().secret(), unit.home_yaw.raw);
  visit(Field{38, "respawn_delay", combat}.kept().secret(), unit.respawn_delay);
  visit(Field{39, "respawn_in", combat}.secret(), unit.respawn_in);
  visit(Field{40, "presses"}.of(Indexes::buttons), unit.presses);
  visit(Field{41, "releases"}.of(Indexes::buttons), unit.releases);
  visit(Field{43, "ease_left", combat}, unit.ease_left);
  visit(Field{44, "ease_length", combat}, unit.ease_length);
  visit(Field{47, "stride.x", combat}.in(either_way(world_reach.raw * 3)).viewed(), unit.stride.x.raw);
  visit(Field{48, "stride.z", combat}.in(either_way(world_reach.raw * 3)).viewed(), unit.stride.z.raw);
  visit(Field{49, "knockback.x", combat}.in(in_world), unit.knockback.x.raw);
  visit(Field{50, "knockback.z", combat}.in(in_world), unit.knockback.z.raw);
  visit(Field{51, "knockback_left", combat}, unit.knockback_left);
  visit(Field{52, "ledge.x", rare}.in(in_world), unit.ledge.x.raw);
  visit(Field{53, "ledge.y", rare}.in(in_world), unit.ledge.y.raw);
  visit(Field{54, "ledge.z", rare}.in(in_world), unit.ledge.z.raw);
  visit(Field{55, "stoop", rare}, unit.crouch_depth.raw);
  visit(Field{56, "air_jumps", rare}, unit.air_jumps);
  visit(Field{57, "lock", combat}, unit.lock);
  visit(Field{58, "switches", combat}.of(Indexes::switches), unit.switches);
  visit(Field{59, "combo", combat}, unit.combo);
  visit(Field{60, "combo_left", combat}, unit.combo_left);
  visit(Field{61, "poise.points", combat}, unit.poise.points);
  visit(Field{62, "poise.heals_in", combat}, unit.poise.heals_in);
  visit(Field{63, "guard.points", combat}, unit.guard.points);
  visit(Field{64, "guard.heals_in", combat}, unit.guard.heals_in);
  visit(Field{65, "fall_credit.unit", rare}.secret(), unit.fall_credit.unit);
  visit(Field{66, "fall_credit.left", rare}.secret(), unit.fall_credit.left);
  visit(Field{67, "roams", combat}.kept().secret(), unit.roams);
  visit(Field{68, "from_wave", rare}.kept().secret(), unit.from_wave);
  visit(Field{69, "figures.kills", combat}.kept().secret(), unit.match_stats.kills);
  visit(Field{70, "figures.deaths", combat}.kept().secret(), unit.match_stats.deaths);
  visit(Field{71, "figures.hits", combat}.kept().secret(), unit.match_stats.hits);
  visit(Field{72, "figures.guards", combat}.kept().secret(), unit.match_stats.guards);
  visit(Field{73, "figures.damage_dealt", combat}.in({0, std::int64_t{1} << 62}).kept().secret(),
        unit.match_stats.damage_dealt);
  visit(Field{74, "figures.damage_taken", combat}.in({0, std::int64_t{1} << 62}).kept().secret(),
        unit.match_stats.damage_taken);
  visit(Field{75, "history.steps", rare}, unit.history.steps);
  visit(Field{76, "history.ages", rare}, unit.history.ages);
  visit(Field{77, "history.flick", combat}.in(one_turn), unit.history.flick.raw);
  visit(Field{78, "taps"}.of(Indexes::buttons), unit.taps);
  visit(Field{79, "sequences"}, unit.sequences);
  visit(Field{80, "charging"}.of(Indexes::buttons), unit.charging);
  visit(Field{81, "ai.alertness", ai}, unit.ai.alertness);
  visit(Field{82, "ai.wait", ai}, unit.ai.wait);
  visit(Field{83, "ai.unseen", ai}, unit.ai.unseen);
  visit(Field{84, "ai.last_attacker", ai}, unit.ai.last_attacker);
  visit(Field{85, "ai.post.x", ai}.in(in_world), unit.ai.post.x.raw);
  visit(Field{86, "ai.post.y", ai}.in(in_world), unit.ai.post.y.raw);
  visit(Field{87, "ai.post.z", ai}.in(in_world), unit.ai.post.z.raw);
  visit(Field{88, "ai.route", ai}.of(Indexes::routes).kept(), unit.ai.route);
  visit(Field{89, "ai.stop", ai}, unit.ai.stop);
  visit(Field{90, "ai.plan", ai}, unit.ai.plan);
  visit(Field{91, "ai.plan_left", ai}, unit.ai.plan_left);
  visit(Field{92, "ai.attack_token_left", ai}, unit.ai.attack_token_left);
  visit(Field{93, "ai.answered", ai}, unit.ai.answered);
  visit(Field{94, "ai.chained", ai}, unit.ai.chained);
  visit(Field{95, "ai.rule", ai}, unit.ai.rule);
  visit(Field{96, "ai.rules_spent", ai}, unit.ai.rules_spent);
  visit(Field{97, "ai.rule_waits"}.secret(), unit.ai.rule_waits);
  visit(Field{98, "ai.has_detour", ai}, unit.ai.has_detour);
  visit(Field{99, "ai.detour.x", ai}.in(in_world), unit.ai.detour.x.raw);
  visit(Field{100, "ai.detour.z", ai}.in(in_world), unit.ai.detour.z.raw);
  visit(Field{101, "ai.search_in", ai}, unit.ai.search_in);
  visit(Field{102, "ai.search_wait", ai}, unit.ai.search_wait);
  visit(Field{103, "ai.first_profile", ai}.kept(), unit.ai.first_profile);
  visit(Field{104, "ai.attack_token_wait", ai}, unit.ai.attack_token_wait);
  visit(Field{105, "ai.detour.y", ai}.in(in_world), unit.ai.detour.y.raw);
  visit(Field{106, "mantles", rare}, unit.mantles);
  visit(Field{107, "ai.has_no_path", ai}, unit.ai.has_no_path);
  visit(Field{108, "ai.ignored_target", ai}, unit.ai.ignored_target);
  visit(Field{109, "ai.ignore_left", ai}, unit.ai.ignore_left);
  visit(Field{110, "ai.is_wary", ai}, unit.ai.is_wary);
  visit(Field{118, "unanswered", combat}.of(Indexes::buttons), unit.unanswered);
  visit(Field{119, "levels_gained", rare}.in({0, max_level - 1}).kept(), unit.levels_gained);
  visit(Field{120, "master", rare}, unit.master);
  visit(Field{121, "life_left", rare}, unit.life_left);
  visit(Field{122, "ai.holding", ai}.of(Indexes::buttons), unit.ai.holding);
  visit(Field{123, "ai.hold_left", ai}, unit.ai.hold_left);
  visit(Field{124, "ai.evaded", ai}, unit.ai.evaded);
  visit(Field{125, "rolls_drawn.effect", combat}.kept().secret(), unit.rolls_drawn[number(RollKind::effect)]);
  visit(Field{126, "rolls_drawn.spread", combat}.kept().secret(), unit.rolls_drawn[number(RollKind::spread)]);
  visit(Field{133, "build.has_items", rare}.kept().secret(), unit.build.has_items);
  visit(Field{141, "fall_credit.team", rare}.secret(), unit.fall_credit.team);
  visit(Field{142, "fall_credit.skill", rare}.secret(), unit.fall_credit.skill);
  visit(Field{143, "fall_credit.level", rare}.secret(), unit.fall_credit.level);
  visit(Field{144, "fall_credit.is_thrown", rare}.secret(), unit.fall_credit.is_thrown);
  visit(Field{146, "zones", rare}.of(Indexes::zones).secret(), unit.zones);
  visit(Field{147, "from_rule", rare}.kept().secret(), unit.from_rule);
  visit(Field{148, "figures.assists", rare}.kept().secret(), unit.match_stats.assists);
  visit(Field{149, "time.lag", rare}.in(within_tick), unit.time.lag.raw);
  visit(Field{150, "time.debt", rare}.in(within_tick), unit.time.debt.raw);
  visit(Field{151, "time.skips", rare}, unit.time.skips);
  visit(Field{152, "releases_made", rare}.kept(), unit.releases_made);
  visit(Field{153, "loadout", rare}.kept(), unit.loadout);
  visit(Field{154, "next_loadout", rare}.kept(), unit.next_loadout);
  visit(Field{159, "ai.crossing", ai}, unit.ai.crossing);
  visit(Field{160, "ai.landing.x", ai}.in(in_world), unit.ai.landing.x.raw);
  visit(Field{161, "ai.landing.y", ai}.in(in_world), unit.ai.landing.y.raw);
  visit(Field{162, "ai.landing.z", ai}.in(in_world), unit.ai.landing.z.raw);
  visit(Field{163, "ai.crossing_left", ai}, unit.ai.crossing_left);
  visit(Field{164, "ai.target_was.x", ai}.in(in_world), unit.ai.target_was.x.raw);
  visit(Field{165, "ai.target_was.z", ai}.in(in_world), unit.ai.target_was.z.raw);
  visit(Field{166, "ai.cover.x", ai}.in(in_world), unit.ai.cover.x.raw);
  visit(Field{167, "ai.cover.y", ai}.in(in_world), unit.ai.cover.y.raw);
  visit(Field{168, "ai.cover.z", ai}.in(in_world), unit.ai.cover.z.raw);
  visit(Field{169, "ai.held_fire", ai}, unit.ai.held_fire);
  visit(Field{170, "ai.jammed", ai}, unit.ai.jammed);
  visit(Field{171, "ai.squeeze_left", ai}, unit.ai.squeeze_left);
  visit(Field{176, "cursor.point", rare}.in(in_world_millimetres), unit.cursor.point);
  visit(Field{177, "cursor.has_point", rare}, unit.cursor.has_point);
  visit(Field{178, "cursor.unit", rare}, unit.cursor.unit);
  visit(Field{179, "parent", rare}, unit.parent);
  visit(Field{180, "attachment", rare}, unit.attachment);
  visit(Field{181, "align_left", rare}, unit.align_left);
  visit(Field{182, "rebounds", rare}, unit.rebounds);
  visit(Field{183, "rebound", rare}.in({0, one.raw}), unit.rebound.raw);
  visit(Field{185, "ai.pursuit_left", ai}, unit.ai.pursuit_left);
  visit(Field{186, "ai.vantage.x", ai}.in(in_world), unit.ai.vantage.x.raw);
  visit(Field{187, "ai.vantage.y", ai}.in(in_world), unit.ai.vantage.y.raw);
  visit(Field{188, "ai.vantage.z", ai}.in(in_world), unit.ai.vantage.z.raw);
  visit(Field{189, "own_team", rare}.in({0, 65'536}).kept().secret(), unit.own_team);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_lists(Record& unit, Visit&& visit) {
  visit(Field{42, "cooldowns"}, unit.cooldowns);
  visit(Field{127, "layers"}, unit.layers);
  visit(Field{128, "resources"}, unit.resources);
  visit(Field{129, "statuses"}, unit.statuses);
  visit(Field{130, "inventory"}, unit.inventory);
  visit(Field{134, "build.perks"}.kept(), unit.build.perks);
  visit(Field{135, "build.skills"}.kept(), unit.build.skills);
  visit(Field{136, "build.items"}.kept().secret(), unit.build.items);
  visit(Field{137, "counters"}.kept().secret(), unit.counters);
  visit(Field{138, "pose_history"}.secret(), unit.pose_history);
  visit(Field{145, "stronger_statuses"}, unit.stronger_statuses);
  visit(Field{155, "variables"}.kept().secret(), unit.variables);
  visit(Field{156, "attackers"}.secret(), unit.attackers);
  visit(Field{157, "modifier_values"}, unit.modifier_values);
  visit(Field{158, "trigger_records"}, unit.trigger_records);
  visit(Field{172, "threats"}.secret(), unit.threats);
  visit(Field{184, "part_damage"}, unit.part_damage);
}

template <MaybeConst<PartDamage> Record, class Visit>
constexpr void visit_fields(Record& damage, Visit&& visit) {
  visit(Field{1, "part"}, damage.part);
  visit(Field{2, "points"}, damage.points);
}

template <MaybeConst<Threat> Record, class Visit>
constexpr void visit_fields(Record& threat, Visit&& visit) {
  visit(Field{1, "unit"}, threat.unit);
  visit(Field{2, "points"}.in(up_to(most_points)), threat.points.raw);
  visit(Field{3, "harmed"}, threat.harmed);
}

template <MaybeConst<Perk> Record, class Visit>
constexpr void visit_fields(Record& perk, Visit&& visit) {
  visit(Field{1, "item"}, perk.item);
  visit(Field{2, "stat"}, perk.stat);
  visit(Field{3, "operation"}, perk.operation);
  visit(Field{4, "value"}.in(either_way(most_points * Decimal::scale)), perk.value.raw);
  visit(Field{5, "own_stat"}, perk.own_stat);
}

template <MaybeConst<VariableValue> Record, class Visit>
constexpr void visit_fields(Record& held, Visit&& visit) {
  visit(Field{1, "variable"}, held.variable);
  visit(Field{2, "team"}, held.team);
  visit(Field{3, "value"}.in(either_way(most_points * Decimal::scale)), held.value.raw);
}

template <MaybeConst<RunningTimer> Record, class Visit>
constexpr void visit_fields(Record& timer, Visit&& visit) {
  visit(Field{1, "timer"}, timer.timer);
  visit(Field{2, "left"}.in(up_to(most_points)), timer.left);
}

template <MaybeConst<Attacker> Record, class Visit>
constexpr void visit_fields(Record& attacker, Visit&& visit) {
  visit(Field{1, "unit"}, attacker.unit);
  visit(Field{2, "until"}, attacker.until);
}

template <MaybeConst<ModifierValue> Record, class Visit>
constexpr void visit_fields(Record& modifier, Visit&& visit) {
  visit(Field{1, "effect"}, modifier.effect);
  visit(Field{2, "source"}, modifier.source);
  visit(Field{3, "row"}, modifier.row);
  visit(Field{4, "value"}.in(either_way(most_points * Decimal::scale)), modifier.value.raw);
}

template <MaybeConst<TriggerRecord> Record, class Visit>
constexpr void visit_fields(Record& record, Visit&& visit) {
  visit(Field{1, "of_skill"}, record.of_skill);
  visit(Field{2, "of_effect"}, record.of_effect);
  visit(Field{3, "on"}, record.on);
  visit(Field{4, "effect"}, record.effect);
  visit(Field{5, "ready"}, record.ready);
  visit(Field{6, "caster"}, record.caster);
  visit(Field{7, "cast"}, record.cast);
}

template <MaybeConst<SlottedSkill> Record, class Visit>
constexpr void visit_fields(Record& slotted, Visit&& visit) {
  visit(Field{1, "slot"}, slotted.slot);
  visit(Field{2, "skill"}, slotted.skill);
  visit(Field{3, "level"}.in({0, max_level}), slotted.level);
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
  visit(Field{2, "position.x"}.in(in_world), pose.position.x.raw);
  visit(Field{3, "position.y"}.in(in_world), pose.position.y.raw);
  visit(Field{4, "position.z"}.in(in_world), pose.position.z.raw);
  visit(Field{5, "stoop"}, pose.crouch_depth.raw);
  visit(Field{6, "blinked"}, pose.blinked);
  visit(Field{7, "yaw", Group::rare}.in(one_turn), pose.yaw.raw);
  visit(Field{8, "state", Group::rare}, pose.state);
  visit(Field{9, "time", Group::rare}.in({0, std::int64_t{1} << 40}), pose.time);
}

template <MaybeConst<Cooldown> Record, class Visit>
constexpr void visit_fields(Record& cooldown, Visit&& visit) {
  visit(Field{1, "key"}, cooldown.key);
  visit(Field{2, "spent"}, cooldown.spent);
  visit(Field{3, "left"}, cooldown.left);
  visit(Field{4, "length"}.in(positive), cooldown.length);
  visit(Field{5, "rounding"}.in(either_way(one.raw)), cooldown.rounding.raw);
  visit(Field{6, "carry"}.in(either_way(most_carry.raw)), cooldown.carry.raw);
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
  visit(Field{105, "source.power"}.in(up_to(1000)), source.power.raw);
  visit(Field{106, "source.phy_atk"}.in(up_to(most_points)), source.phy_atk.raw);
  visit(Field{107, "source.magic_atk"}.in(up_to(most_points)), source.magic_atk.raw);
  visit(Field{108, "source.crit_rate"}.in(up_to(100)), source.crit_rate.raw);
  visit(Field{109, "source.crit_multiplier"}.in(up_to(1000)), source.crit_multiplier.raw);
  visit(Field{110, "source.is_retaliation"}, source.is_retaliation);
  visit(Field{111, "source.cast"}, source.cast);
}

template <MaybeConst<Status> Record, class Visit>
constexpr void visit_fields(Record& status, Visit&& visit) {
  visit(Field{1, "effect"}, status.effect);
  visit(Field{2, "is_passive"}, status.is_passive);
  visit_fields(status.source, visit);
  visit(Field{3, "stacks"}.in(positive), status.stacks);
  visit(Field{4, "left"}, status.left);
  visit(Field{5, "pulse_in"}, status.pulse_in);
  visit(Field{6, "owed"}.in({0, Decimal::scale - 1}), status.owed.raw);
  visit(Field{7, "basis"}, status.basis);
  visit(Field{8, "shield"}, status.shield);
  visit(Field{9, "origin.x", Group::rare}.in(either_way(world_reach.raw * 2)), status.origin.x.raw);
  visit(Field{10, "origin.z", Group::rare}.in(either_way(world_reach.raw * 2)), status.origin.z.raw);
  visit(Field{11, "is_placed", Group::rare}, status.is_placed);
  visit(Field{12, "taken", Group::rare}, status.taken);
  visit(Field{13, "was_crit", Group::rare}, status.was_crit);
  visit(Field{14, "part", Group::rare}, status.part);
}

template <MaybeConst<ItemStack> Record, class Visit>
constexpr void visit_fields(Record& stack, Visit&& visit) {
  visit(Field{1, "item"}, stack.item);
  visit(Field{2, "count"}.in(positive), stack.count);
  visit(Field{3, "loaded"}, stack.loaded);
  visit(Field{4, "equipped"}, stack.equipped);
}

template <MaybeConst<Victim> Record, class Visit>
constexpr void visit_fields(Record& victim, Visit&& visit) {
  visit(Field{1, "unit"}, victim.unit);
  visit(Field{2, "again_in"}, victim.again_in);
  visit(Field{3, "is_pulled"}, victim.is_pulled);
  visit(Field{4, "offset.x"}.in(in_world), victim.offset.x.raw);
  visit(Field{5, "offset.z"}.in(in_world), victim.offset.z.raw);
  visit(Field{6, "again_at"}.in(within_tick), victim.again_at.raw);
}

template <MaybeConst<Projectile> Record, class Visit>
constexpr void visit_fields(Record& projectile, Visit&& visit) {
  visit(Field{1, "id"}, projectile.id);
  visit(Field{2, "type"}, projectile.type);
  visit_fields(projectile.source, visit);
  visit(Field{3, "stage"}.in({0, number(Stage::gone) - 1}), projectile.stage);
  visit(Field{4, "wait"}, projectile.wait);
  visit(Field{5, "age"}, projectile.age);
  visit(Field{6, "position.x"}.in(in_world), projectile.position.x.raw);
  visit(Field{7, "position.y"}.in(in_world), projectile.position.y.raw);
  visit(Field{8, "position.z"}.in(in_world), projectile.position.z.raw);
  visit(Field{9, "heading.x"}.in(unit_length(10)), projectile.heading.x.raw);
  visit(Field{10, "heading.y"}.in(unit_length(10)), projectile.heading.y.raw);
  visit(Field{11, "heading.z"}.in(unit_length(10)), projectile.heading.z.raw);
  visit(Field{12, "speed"}.in({0, max_fall_speed.raw}), projectile.speed.raw);
  visit(Field{13, "flown"}.in({0, world_reach.raw * 4}), projectile.flown.raw);
  visit(Field{14, "target"}, projectile.target);
  visit(Field{15, "offset.x"}.in(in_world), projectile.offset.x.raw);
  visit(Field{16, "offset.y"}.in(in_world), projectile.offset.y.raw);
  visit(Field{17, "offset.z"}.in(in_world), projectile.offset.z.raw);
  visit(Field{18, "pierced"}, projectile.pierced);
  visit(Field{19, "bounced"}, projectile.bounced);
  visit(Field{20, "chained"}, projectile.chained);
  visit(Field{22, "rewind"}, projectile.rewind);
  visit(Field{23, "squeeze"}.in({0, world_reach.raw}), projectile.squeeze.raw);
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
  visit(Field{5, "position.x"}.in(in_world), pickup.position.x.raw);
  visit(Field{6, "position.y"}.in(in_world), pickup.position.y.raw);
  visit(Field{7, "position.z"}.in(in_world), pickup.position.z.raw);
  visit(Field{8, "spot"}, pickup.spot);
  visit(Field{9, "wait"}, pickup.wait);
  visit(Field{10, "is_by_rule"}, pickup.is_by_rule);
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
  visit(Field{8, "again_at"}.in(within_tick), record.again_at.raw);
}

template <MaybeConst<Score> Record, class Visit>
constexpr void visit_fields(Record& score, Visit&& visit) {
  visit(Field{1, "team"}, score.team);
  visit(Field{2, "points"}.in(either_way(most_points)), score.points);
  visit(Field{3, "side"}.in({0, 65'536}), score.side);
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
      static_assert(std::tuple_size_v<Value> <= Timers::count, "a field's code has room for no more places");
      for (std::uint32_t place = 0; place < value.size(); ++place) visit(field, place, value[place]);
    } else {
      visit(field, 0, static_cast<std::int64_t>(value));
    }
  });
}

/// False if the record has no such field, or the value does not fit it.
template <class Record>
bool assign(Record& record, std::uint64_t code, std::int64_t value) {
  bool fits = false;
  visit_fields(record, [&]<class Value>(const Field& field, Value& member) {
    if (field.tag != code / Timers::count) return;
    const auto place = static_cast<std::uint32_t>(code % Timers::count);
    if constexpr (std::is_same_v<Value, Timers>) {
      fits = value > 0 && value <= std::numeric_limits<Ticks>::max();
      if (fits) member.set(place, static_cast<Ticks>(value));
    } else if constexpr (Array<Value>) {
      fits = place < member.size() && std::in_range<typename Value::value_type>(value);
      if (fits) member.at(place) = static_cast<typename Value::value_type>(value);
    } else {
      member = static_cast<Value>(value);
      fits = place == 0 && static_cast<std::int64_t>(member) == value;
    }
  });
  return fits;
}

}  // namespace riposte::sim
