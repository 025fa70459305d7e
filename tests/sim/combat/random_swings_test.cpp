#include <gtest/gtest.h>

#include "pack/compile/compile.hpp"
#include "pack/limits.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/sim/close_calls.hpp"
#include "support/sim/reals.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

/// One tick of the whole simulation, in which a moving, turning attacker swings a random blade near a moving victim.
class RandomSwing {
 public:
  RandomSwing(std::uint64_t seed, sim::Definitions definitions) : dice_(seed), definitions_(std::move(definitions)) {
    definitions_.tick_rate = dice_.one_in(4) ? 10 : dice_.between<int>(10, 240);
    draw_track();
    draw_state();
    draw_units();
  }

  /// The least gap, by the reference. In most swings the blade's radius is first set to make it a close call.
  double aim() {
    const sim::World after = step_once(world_, definitions_, moves_).first;
    const sim::Unit& attacker = world_.units[0];
    swing_.attacker_from = real(attacker.position);
    swing_.attacker_to = real(after.units[0].position);
    swing_.yaw_from = real(attacker.yaw);
    swing_.yaw_to = swing_.yaw_from + real(turn_between(attacker.yaw, after.units[0].yaw));
    swing_.victim_from = real(world_.units[1].position);
    swing_.victim_to = real(after.units[1].position);
    const double distance = reference::least_distance(swing_);

    Fixed& radius = state("slash").hitboxes[0].radius;
    radius = metres(0, 0.2);
    if (distance < 2 && !dice_.one_in(5)) radius = std::max(zero, metres(distance - 0.015, distance + 0.015));
    return distance - real(radius);
  }

  bool hits() const { return step_once(world_, definitions_, moves_).second; }

 private:
  Fixed metres(double least, double most) { return Fixed::from(dice_.decimal(least, most)); }
  Vec3 point(double reach) { return {metres(-reach, reach), metres(-reach, reach), metres(-reach, reach)}; }
  sim::State& state(const char* id) { return *std::ranges::find(definitions_.states, id, &sim::State::id); }
  sim::StateIndex index_of(const char* id) {
    return static_cast<sim::StateIndex>(&state(id) - definitions_.states.data());
  }

  void draw_track() {
    std::vector<sim::TrackKey> keys;
    for (Decimal time = dice_.decimal(0, 0.4); time <= Decimal::whole(1); time.raw += dice_.decimal(0.0001, 0.5).raw) {
      const Vec3 base = point(0.6) + Vec3{.y = one};
      const sim::TrackKey key{time, base, dice_.one_in(12) ? base : base + point(1.5)};
      if (!keys.empty() && sim::Arc(keys.back(), key).turn() > pack::max_turn_between_keys) continue;
      keys.push_back(key);
      swing_.keys.push_back({real(key.time), real(key.base), real(key.tip)});
    }
    definitions_.tracks[state("slash").hitboxes[0].track] = sim::make_track("random", keys);
  }

  void draw_state() {
    sim::State& slash = state("slash");
    slash.ticks = sim::to_ticks(dice_.decimal(0.1, 1.5), definitions_.tick_rate);
    slash.end = sim::to_state_time(Decimal::whole(1), slash.ticks);
    slash.move = one;
    slash.turn = Angle::from(dice_.decimal(30, 1080)) / definitions_.tick_rate;
    const Decimal opens = dice_.decimal(0, 1);
    Decimal closes = dice_.one_in(3) ? Decimal::whole(1) : Decimal{dice_.between(opens.raw, Decimal::scale)};
    if (dice_.one_in(20)) closes = opens;
    slash.hitboxes[0].window = sim::make_window(opens, closes, slash.ticks);

    // Any time from which the next tick meets the window.
    const Decimal speed = dice_.decimal(0.5, 4);
    const sim::Span& open = slash.hitboxes[0].window.span;
    time_ = dice_.between(std::max<std::int64_t>(0, open.first - speed.raw + 1), open.last);
    for (sim::UnitType& type : definitions_.unit_types) type.attributes.skill_speed = speed;
    swing_.opens = real(opens);
    swing_.closes = real(closes);
    swing_.time_before = static_cast<double>(time_) / static_cast<double>(slash.end);
    swing_.time_per_tick = static_cast<double>(speed.raw) / static_cast<double>(slash.end);
  }

  void draw_units() {
    for (sim::UnitType& type : definitions_.unit_types)
      type.attributes.stride = metres(0.5, 12) / definitions_.tick_rate;
    sim::UnitType& victim = definitions_.unit_types.back();
    victim.radius = metres(0.03, 0.6);
    victim.height = victim.radius * 2 + metres(0, 1.6);
    swing_.victim_radius = real(victim.radius);
    swing_.victim_height = real(victim.height);

    const Vec3 at = flat(point(3990));
    const sim::Spawn first{.id = UnitId{1}, .team = 1, .position = at, .yaw = Angle::from(dice_.decimal(0, 359))};
    const sim::Spawn second{.id = UnitId{2}, .type = sim::UnitTypeIndex{1}, .position = at + flat(point(2))};
    sim::Stepper().start(world_, definitions_, {.spawns = {first, second}});
    world_.units[0].machine = {
        .state = index_of("slash"), .before = time_, .time = time_, .use = {.skill = sim::SkillIndex{1}}};
    for (const sim::Unit& unit : world_.units) {
      moves_.inputs.push_back(
          {unit.id, {dice_.between<int>(-10'000, 10'000), dice_.between<int>(1, 10'000) * (dice_.one_in(2) ? 1 : -1)}});
    }
  }

  Dice dice_;
  sim::Definitions definitions_;
  sim::StateTime time_ = 0;
  sim::World world_;
  sim::Commands moves_;
  reference::Swing swing_;
};

/// Four shards of 25,000.
class RandomSwings : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomSwings, AgreeWithADenselySampledReference) {
  constexpr std::uint64_t count = bulk(25'000);
  const sim::Definitions definitions = pack::compile(Tables().pack(), 60);
  judge_close_calls(GetParam() * count, count, bulk(4000),
                    [&](std::uint64_t seed) { return RandomSwing(seed, definitions); });
}

INSTANTIATE_TEST_SUITE_P(Shard, RandomSwings, testing::Values(0, 1, 2, 3));

}  // namespace
}  // namespace riposte::test
