#include "wire/delta.hpp"

#include <gtest/gtest.h>

#include "support/dice.hpp"

namespace riposte::test {
namespace {

using wire::VisibleUnit;
using wire::VisibleWorld;

/// Bytes from bits written in the order that they are sent.
Bytes from_bits(std::string_view text) {
  Bytes bytes;
  std::size_t count = 0;
  for (const char bit : text) {
    if (bit == ' ') continue;
    if (count % 8 == 0) bytes.push_back(0);
    if (bit == '1') bytes.back() = static_cast<std::uint8_t>(bytes.back() | 1U << count % 8);
    ++count;
  }
  return bytes;
}

VisibleUnit idler(std::uint32_t id) {
  return {.id = UnitId{id}, .hp = 100, .machines = {{{true, 3, 1, 20'000, 10'000}}}};
}

TEST(Deltas, AreTheBitsThatTheProtocolSpecifies) {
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
  EXPECT_EQ(wire::encode_delta(baseline, world), expected);
  EXPECT_EQ(*wire::decode_delta(baseline, world.tick, expected), world);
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
      thing = {thing.id, dice.between<wire::ThingStage>(0, 4), 7, UnitId{last_id}, 65'535, 1'000'000, thing.position};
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

TEST(Deltas, GiveBackAnyWorldFromAnyEarlierOne) {
  Dice dice(1);
  const std::vector<VisibleWorld> history = random_history(dice);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::size_t later = dice.index(history.size());
    const VisibleWorld& baseline = history[later - std::min(later, dice.index(dice.one_in(4) ? 300 : 3))];
    const auto decoded =
        wire::decode_delta(baseline, history[later].tick, wire::encode_delta(baseline, history[later]));
    ASSERT_TRUE(decoded) << trial;
    ASSERT_EQ(*decoded, history[later]) << trial;
  }
}

TEST(Deltas, OfALaterReleaseReadWithoutWhatItAddsAtTheirEnd) {
  Dice dice(3);
  const VisibleWorld world = random_history(dice).back();
  Bytes delta = wire::encode_delta({}, world);
  delta.insert(delta.end(), 9, 0xFF);
  EXPECT_EQ(*wire::decode_delta({}, world.tick, delta), world);
}

TEST(Deltas, ThatAreDamagedAreRefusedOrStillAWorld) {
  Dice dice(2);
  const std::vector<VisibleWorld> history = random_history(dice);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::size_t i = dice.index(history.size() - 1);
    const VisibleWorld& world = history[i + 1];
    Bytes delta = wire::encode_delta(history[i], world);
    ASSERT_FALSE(wire::decode_delta(history[i], world.tick, ByteView(delta).first(dice.index(delta.size())))) << trial;
    delta[dice.index(delta.size())] = dice.between<std::uint8_t>(0, 255);
    if (const auto decoded = wire::decode_delta(history[i], world.tick, delta)) {
      ASSERT_EQ(*wire::decode_delta({}, world.tick, wire::encode_delta({}, *decoded)), *decoded) << trial;
    }
  }
}

}  // namespace
}  // namespace riposte::test
