#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "sim/world.hpp"

// The one list of the world's fields. Hashes, keyframes and differences all walk it, so they cannot disagree.
//
// A tag is permanent: never change one, and never use one again. A new field must be 0 wherever its feature is not
// in use, which leaves the hashes of older recordings as they were.

namespace riposte::sim {

struct Field {
  std::uint32_t tag = 0;
  std::string_view name;
};

template <class T, class Record>
concept MaybeConst = std::is_same_v<std::remove_const_t<T>, Record>;

template <MaybeConst<World> Record, class Visit>
constexpr void visit_fields(Record& world, Visit&& visit) {
  visit(Field{1, "seed"}, world.seed);
  visit(Field{2, "tick"}, world.tick);
  visit(Field{3, "friendly_fire"}, world.friendly_fire);
  visit(Field{4, "last_id"}, world.last_id);
}

/// The world's lists of records.
template <MaybeConst<World> Record, class Visit>
constexpr void visit_lists(Record& world, Visit&& visit) {
  visit(Field{1, "units"}, world.units);
  visit(Field{2, "touches"}, world.touches);
}

template <MaybeConst<Unit> Record, class Visit>
constexpr void visit_fields(Record& unit, Visit&& visit) {
  visit(Field{1, "id"}, unit.id);
  visit(Field{2, "type"}, unit.type);
  visit(Field{3, "team"}, unit.team);
  visit(Field{4, "seat"}, unit.seat);
  visit(Field{5, "hp"}, unit.hp);
  visit(Field{6, "position.x"}, unit.position.x.raw);
  visit(Field{7, "position.y"}, unit.position.y.raw);
  visit(Field{8, "position.z"}, unit.position.z.raw);
  visit(Field{9, "yaw"}, unit.yaw.raw);
  visit(Field{10, "rise"}, unit.rise.raw);
  visit(Field{11, "airborne"}, unit.airborne);
  visit(Field{12, "freeze"}, unit.freeze);
  visit(Field{13, "machine.state"}, unit.machine.state);
  visit(Field{14, "machine.before"}, unit.machine.before);
  visit(Field{15, "machine.time"}, unit.machine.time);
  visit(Field{16, "machine.entries"}, unit.machine.entries);
  visit(Field{17, "machine.stopped"}, unit.machine.stopped);
  visit(Field{18, "input.move_x"}, unit.input.move_x);
  visit(Field{19, "input.move_z"}, unit.input.move_z);
  visit(Field{20, "input.held"}, unit.input.held);
  visit(Field{21, "input.pressed"}, unit.input.pressed);
  visit(Field{22, "input.aim_yaw"}, unit.input.aim_yaw.raw);
  visit(Field{23, "input.aim_pitch"}, unit.input.aim_pitch.raw);
  visit(Field{24, "steer.x"}, unit.steer.x.raw);
  visit(Field{25, "steer.z"}, unit.steer.z.raw);
  visit(Field{26, "bearing"}, unit.bearing.raw);
  visit(Field{27, "mind.brain"}, unit.mind.brain);
  visit(Field{28, "mind.target"}, unit.mind.target);
  visit(Field{29, "mind.look_in"}, unit.mind.look_in);
  visit(Field{30, "mind.attack_in"}, unit.mind.attack_in);
  visit(Field{31, "rolls_drawn.crit"}, unit.rolls_drawn[number(RollKind::crit)]);
  visit(Field{32, "rolls_drawn.kill"}, unit.rolls_drawn[number(RollKind::kill)]);
  visit(Field{33, "rolls_drawn.ai"}, unit.rolls_drawn[number(RollKind::ai)]);
  visit(Field{34, "home.x"}, unit.home.x.raw);
  visit(Field{35, "home.y"}, unit.home.y.raw);
  visit(Field{36, "home.z"}, unit.home.z.raw);
  visit(Field{37, "home_yaw"}, unit.home_yaw.raw);
  visit(Field{38, "respawn_delay"}, unit.respawn_delay);
  visit(Field{39, "respawn_in"}, unit.respawn_in);
  visit(Field{40, "presses"}, unit.presses);
  visit(Field{41, "releases"}, unit.releases);
  visit(Field{42, "cooldowns"}, unit.cooldowns);
}

template <MaybeConst<Touch> Record, class Visit>
constexpr void visit_fields(Record& touch, Visit&& visit) {
  visit(Field{1, "attacker"}, touch.attacker);
  visit(Field{2, "strike"}, touch.strike);
  visit(Field{3, "victim"}, touch.victim);
  visit(Field{4, "entry"}, touch.entry);
}

/// A field's tag together with a place in it, which is 0 unless the field is a set of timers.
constexpr std::uint32_t field_code(const Field& field, std::uint32_t place) {
  return field.tag * Timers::count + place;
}

/// Calls `visit(field, place, value)` for each integer of a record. Timers that are not running are left out.
template <class Record, class Visit>
constexpr void visit_values(const Record& record, Visit&& visit) {
  visit_fields(record, [&]<class Value>(const Field& field, const Value& value) {
    if constexpr (std::is_same_v<Value, Timers>) {
      Timers::for_each_bit(value.running(), [&](std::uint32_t timer) { visit(field, timer, value.left(timer)); });
    } else {
      visit(field, 0, static_cast<std::int64_t>(value));
    }
  });
}

}  // namespace riposte::sim
