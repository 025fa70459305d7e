#include "replay/format/views.hpp"

#include <gtest/gtest.h>

#include "replay/format/views_1.hpp"
#include "support/bits.hpp"
#include "support/dice.hpp"

namespace riposte::test {
namespace {

using wire::VisibleUnit;
using wire::VisibleWorld;

VisibleUnit idler(std::uint32_t id) {
  return {.id = UnitId{id}, .hp = 100, .machines = {{{true, 3, 1, 20'000, 10'000}}}};
}

TEST(Views, OfFormat1AreReadAsTheyWereWritten) {
  const VisibleWorld baseline{Tick{3}, {idler(1), idler(2), idler(3)}};
  VisibleWorld world{Tick{6}, {idler(1), idler(3), {.id = UnitId{4}, .team = 2}}};
  world.units[0].machines[0].time = 50'000;
  world.units[1].x = 5;
  world.units[1].yaw = 1023;
  world.units[1].hp = 60;
  world.units[1].machines[0] = {true, 6, 2, 0, 10'000};
  world.things = {
      {.id = EntityId{3}, .stage = wire::ThingStage::flying, .type = 2, .owner = UnitId{3}, .velocity = {0, 0, -1}}};
  const Bytes expected = from_bits(
      "010 010 "                         // one departure, after one that stays
      "0 "                               // unit 1: as predicted, three ticks on
      "1 1 10101000 10000000 "           // unit 3: changed; moved by 5, 0
      "1 11000 "                         // turned by -1
      "00100 01 1111000 "                // mask 3: hp by -40
      "1 1111 010 0 1 100 "              // machine 0: state 6, one more entry, same speed, 0 whole ticks
      "010 00100 "                       // one arrival, id 4
      "0 0 00001 1000 1000 1010 1000 "   // not moved or turned; mask 16: type 0, team 2, seat 0
      "0 "                               // the scoreboard is as it was
      "1 1 010 011 "                     // things: no departure; one arrival, id 3
      "0 1 10000000 10000000 11000000 "  // at the origin, with the velocity 0, 0, -1
      "1 1100 1010 1110 1000 1000");     // flying, of type 2, from unit 3 of team 0, with no count
  EXPECT_EQ(*wire::format_1::decode_delta(baseline, world.tick, expected), world);
}

void change_at_random(VisibleUnit& unit, Dice& dice) {
  const auto maybe = [&]<class Value>(Value& value, std::int64_t least, std::int64_t most) {
    if (dice.one_in(5)) value = dice.between<Value>(least, most);
  };
  for (std::int32_t* axis : {&unit.x, &unit.y, &unit.z}) maybe(*axis, -1'024'000, 1'024'000);
  maybe(unit.yaw, 0, wire::yaw_steps - 1);
  maybe(unit.aim_yaw, 0, wire::aim_steps - 1);
  maybe(unit.aim_pitch, -1024, 1024);
  maybe(unit.hp, 0, 1'000'000'000);
  maybe(unit.grounded, 0, 1);
  maybe(unit.stoop, 0, 25'600);
  maybe(unit.switches, 0, 4'294'967'295);
  maybe(unit.lock, 0, 4'294'967'295);
  maybe(unit.type, 0, 200'000);
  maybe(unit.team, 0, 65'535);
  maybe(unit.seat, 0, 65'535);
  maybe(unit.hp_bonus, -1'000'000'000, 1'000'000'000);
  maybe(unit.levels_gained, 0, 999);
  maybe(unit.weapon, 0, 200'000);
  maybe(unit.master, 0, 4'294'967'295);
  maybe(unit.move_yaw, 0, wire::move_yaw_steps - 1);
  maybe(unit.move_share, 0, wire::move_share_steps);
  maybe(unit.held, 0, 4'294'967'295);
  for (std::int32_t* way : {&unit.rise, &unit.knockback_x, &unit.knockback_z}) maybe(*way, -1'024'000, 1'024'000);
  for (std::int32_t* count :
       {&unit.freeze, &unit.knockback_left, &unit.move_speed, &unit.attack_speed, &unit.skill_speed, &unit.cast_speed})
    maybe(*count, 0, 10'000'000);
  maybe(unit.shield, 0, 2'147'483'647);
  if (dice.one_in(5)) unit.tags = std::uint64_t{1} << dice.index(64) | dice.index(16);
  if (dice.one_in(5)) unit.effects.resize(dice.index(4));
  for (wire::VisibleEffect& effect : unit.effects) {
    maybe(effect.effect, 1, 200'000);
    maybe(effect.stacks, 1, 100);
    maybe(effect.ends, 0, 4'294'967'295);
  }
  for (wire::VisibleMachine& machine : unit.machines) {
    maybe(machine.running, 0, 1);
    maybe(machine.state, 0, 200'000);
    maybe(machine.skill, 0, 200'000);
    maybe(machine.entries, 0, 255);
    maybe(machine.time, 0, 8'640'000'000);
    maybe(machine.speed, 0, 10'000'000);
    if (!machine.running) machine = {};
  }
}

std::vector<wire::VisibleThing> random_things(std::vector<wire::VisibleThing> things, Dice& dice) {
  if (dice.one_in(3)) return things;
  const std::uint32_t last_id = things.empty() ? 0 : number(things.back().id);
  std::erase_if(things, [&](const wire::VisibleThing&) { return dice.one_in(5); });
  things.push_back({.id = EntityId{last_id + dice.between<std::uint32_t>(1, 1000)}, .type = 1});
  for (wire::VisibleThing& thing : things) {
    if (dice.one_in(2)) thing.position.at(dice.index(3)) = dice.between<std::int32_t>(-1'024'000, 1'024'000);
    if (dice.one_in(4)) thing.velocity.at(dice.index(3)) = dice.between<std::int32_t>(-256'000, 256'000);
    if (dice.one_in(4))
      thing = {thing.id,
               dice.between<wire::ThingStage>(0, 4),
               7,
               UnitId{last_id},
               65'535,
               1'000'000,
               thing.position,
               {},
               9,
               UnitId{5},
               Tick{last_id}};
  }
  return things;
}

std::vector<VisibleWorld> random_history(Dice& dice) {
  std::vector<VisibleWorld> history(1);
  for (int i = 0; i < 300; ++i) {
    VisibleWorld world{history.back().tick + dice.between<Ticks>(1, 9)};
    for (int bits = 1; bits <= 32; ++bits) {
      const std::uint32_t id = ~0U >> (32 - bits);
      const VisibleUnit* last = history.back().find(UnitId{id});
      if (dice.one_in(8) == (last != nullptr)) continue;
      world.units.push_back(last == nullptr ? VisibleUnit{.id = UnitId{id}} : *last);
      if (dice.one_in(2)) change_at_random(world.units.back(), dice);
    }
    world.things = random_things(history.back().things, dice);
    if (dice.one_in(3)) {
      world.scoreboard = {wire::Phase::over,
                          world.tick,
                          i,
                          dice.between<std::uint16_t>(0, 65'535),
                          {{65'535, i}},
                          {{UnitId{7}, 1, 2, 3, 4, wire::most_damage_shown, 6}}};
    }
    history.push_back(std::move(world));
  }
  return history;
}

Bytes view_between(const VisibleWorld& from, const VisibleWorld& to) {
  std::array<wire::FlatWorld, 2> flat;
  wire::flatten_recorded(from, flat[0]);
  wire::flatten_recorded(to, flat[1]);
  return replay::encode_view(flat[0], flat[1]);
}

replay::ViewDecoder decoder_at(const VisibleWorld& world) {
  replay::ViewDecoder decoder;
  ensure(decoder.restart(replay::view_fields()) && decoder.take(world.tick, replay::encode_view(world)), "it is read");
  return decoder;
}

TEST(Views, GiveBackAnyWorldFromAnyEarlierOne) {
  Dice dice(1);
  const std::vector<VisibleWorld> history = random_history(dice);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::size_t later = 1 + dice.index(history.size() - 1);
    const VisibleWorld& baseline = history[later - 1 - std::min(later - 1, dice.index(dice.one_in(4) ? 300 : 3))];
    replay::ViewDecoder decoder = decoder_at(baseline);
    ASSERT_TRUE(decoder.take(history[later].tick, view_between(baseline, history[later]))) << trial;
    ASSERT_EQ(decoder.view(), wire::as_recorded(history[later])) << trial;
  }
}

TEST(Views, ThatAreSentHaveTheFieldsThatRecordingsLeaveOutToo) {
  Dice dice(4);
  const wire::RecordReader records(wire::replicated_fields());
  for (const VisibleWorld& world : random_history(dice)) {
    wire::FlatWorld flat;
    wire::flatten(world, flat);
    VisibleWorld read;
    records.read(flat, read);
    ASSERT_EQ(read, world);
  }
}

TEST(Views, ThatAreDamagedAreRefusedOrStillAWorld) {
  Dice dice(2);
  const std::vector<VisibleWorld> history = random_history(dice);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::size_t i = dice.index(history.size() - 1);
    const VisibleWorld& world = history[i + 1];
    Bytes view = view_between(history[i], world);
    replay::ViewDecoder decoder = decoder_at(history[i]);
    ASSERT_FALSE(decoder.take(world.tick, ByteView(view).first(dice.index(view.size())))) << trial;
    view[dice.index(view.size())] = dice.between<std::uint8_t>(0, 255);
    if (decoder.take(world.tick, view)) {
      ASSERT_EQ(decoder_at(decoder.view()).view(), decoder.view()) << trial;
    }
  }
}

}  // namespace
}  // namespace riposte::test
