#include <fmt/format.h>
#include <gmock/gmock.h>

#include "pack/compile/compile.hpp"
#include "pack/limits.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/sim/close_calls.hpp"
#include "support/sim/reals.hpp"
#include "support/sim/reference_sweep.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

/// One tick of the whole simulation, in which a blade or a missile comes near a hurtbox that follows a random track, on
/// a unit that runs and turns.
class RandomPart {
 public:
  RandomPart(std::uint64_t seed, bool is_shot) : dice_(seed), is_shot_(is_shot) {
    const int tick_rate = dice_.one_in(3) ? 10 : dice_.between<int>(10, 120);
    const Decimal radius = dice_.decimal(0.02, 0.3);
    swing_.victim_radius = real(radius);
    Tables tables;
    swing_.keys = add_track(tables, "blade");
    swing_.part_keys = add_track(tables, "limb");
    tables.set("hitboxes", "state=slash", "track=blade, opens=0, closes=1");
    tables.add("hurtboxes", "unit=blue, part=limb, track=limb, radius=" + to_string(radius));
    tables.add("projectiles", "id=ball, speed=" + to_string(dice_.decimal(2, 100)));
    tables.set("units", "id=red", "radius=0.01").set("units", "id=blue", "radius=0.01");
    for (const char* state : {"id=slash", "id=run"})
      tables.set("states", state,
                 fmt::format("move=1, duration={}, turn={}", to_string(dice_.decimal(0.1, 1.5)),
                             to_string(dice_.decimal(30, 1080))));
    for (const char* unit : {"id=red", "id=blue"})
      tables.set("attributes", unit, "move_speed=" + to_string(dice_.decimal(0.5, 12)));
    definitions_ = pack::compile(tables.pack(), tick_rate);
    place_units();
  }

  /// The least gap, by the reference. If it can, it first sets the attack's radius to make that a close call.
  double aim() {
    Fixed& radius = is_shot_ ? definitions_.projectiles.back().radius : state("slash").hitboxes[0].radius;
    radius = zero;
    const sim::World after = step_once(world_, definitions_, moves_).first;
    const auto turned = [&](const sim::Unit& unit) {
      return real(unit.yaw) + real(turn_between(unit.yaw, after.find(unit.id)->yaw));
    };
    const sim::Unit& attacker = world_.units[0];
    const sim::Unit& victim = world_.units[1];
    swing_.victim_from = real(victim.position);
    swing_.victim_to = real(after.units[1].position);
    swing_.victim_yaw_from = real(victim.yaw);
    swing_.victim_yaw_to = turned(victim);
    if (is_shot_) {
      const sim::Projectile& ball = world_.projectiles.front();
      swing_.keys = {reference::Key{}};
      swing_.attacker_from = real(ball.position);
      swing_.attacker_to = real(ball.position + ball.heading * (ball.speed / definitions_.tick_rate));
    } else {
      swing_.attacker_from = real(attacker.position);
      swing_.attacker_to = real(after.units[0].position);
      swing_.yaw_from = real(attacker.yaw);
      swing_.yaw_to = turned(attacker);
    }
    const double distance = reference::least_distance(swing_);
    if (distance < 2) radius = std::max(zero, Fixed::from(dice_.decimal(distance - 0.012, distance + 0.012)));
    return distance - real(radius);
  }

  bool hits() const { return step_once(world_, definitions_, moves_).second; }

 private:
  Vec3 point(double reach) {
    const auto metres = [&] { return Fixed::from(dice_.decimal(-reach, reach)); };
    return {metres(), metres(), metres()};
  }

  sim::State& state(const char* id) { return *std::ranges::find(definitions_.states, id, &sim::State::id); }

  /// It is well above the floor, which would otherwise get in the way.
  std::vector<reference::Key> add_track(Tables& tables, const char* id) {
    std::vector<reference::Key> keys;
    sim::TrackKey last;
    for (Decimal time = dice_.decimal(0, 0.3); time <= Decimal::whole(1); time.raw += dice_.decimal(0.001, 0.4).raw) {
      const Vec3 base = point(0.6) + Vec3{.y = Fixed::whole(3)};
      const sim::TrackKey key{time, base, dice_.one_in(8) ? base : base + point(1)};
      if (!keys.empty() && sim::Arc(last, key).turn() > pack::max_turn_between_keys - Angle::degrees(1)) continue;
      last = key;
      keys.push_back({real(key.time), real(key.base), real(key.tip)});
      const auto cells = [](const char* end, const reference::Vector& v) {
        return fmt::format("{0}_x={1:.4f}, {0}_y={2:.4f}, {0}_z={3:.4f}", end, v.x, v.y, v.z);
      };
      tables.add("track_keys", fmt::format("track={}, time={}, {}, {}", id, to_string(time),
                                           cells("base", keys.back().base), cells("tip", keys.back().tip)));
    }
    return keys;
  }

  /// At a random time in the state. It gives that time, and what a tick adds, as shares of the state.
  std::pair<double, double> start(sim::Unit& unit, const char* id) {
    const sim::State& started = state(id);
    const sim::StateTime time = dice_.between(0, started.end - 1);
    unit.machine = {
        .state = static_cast<sim::StateIndex>(&started - definitions_.states.data()), .before = time, .time = time};
    moves_.inputs.push_back(
        {unit.id, {dice_.between<int>(-10'000, 10'000), dice_.between<int>(1, 10'000) * (dice_.one_in(2) ? 1 : -1)}});
    return {static_cast<double>(time) / static_cast<double>(started.end), 1.0 / started.ticks};
  }

  void place_units() {
    const Vec3 at = flat(point(3900));
    const auto spawn = [&](std::uint16_t team, const char* type, const Vec3& position) {
      return sim::Spawn{.id = UnitId{team},
                        .type = sim::find_id(definitions_.unit_types, type).value_or(sim::UnitTypeIndex{}),
                        .team = team,
                        .position = position,
                        .yaw = Angle::from(dice_.decimal(0, 359))};
    };
    sim::Stepper().start(world_, definitions_,
                         {.spawns = {spawn(1, "red", at + flat(point(1.5))), spawn(2, "blue", at)}});
    std::tie(swing_.time_before, swing_.time_per_tick) = start(world_.units[0], "slash");
    std::tie(swing_.part_time_before, swing_.part_time_per_tick) = start(world_.units[1], "run");
    if (!is_shot_) {
      world_.units[0].machine.use.skill = sim::SkillIndex{1};
      return;
    }
    const Vec3 heading = normalized(flat(point(1)) + Vec3{.x = millimetres(1), .y = point(0.1).y});
    const Fixed speed = definitions_.projectiles.back().speed;
    const Vec3 passes = at + point(1) + Vec3{.y = Fixed::whole(3)};
    world_.projectiles.push_back({.id = world_.next_entity(),
                                  .type = sim::ProjectileIndex{1},
                                  .source = {UnitId{1}, 1, sim::SkillIndex{1}, 1},
                                  .stage = sim::Stage::flying,
                                  .position = passes - heading * (speed / definitions_.tick_rate / 2),
                                  .heading = heading,
                                  .speed = speed});
  }

  Dice dice_;
  bool is_shot_;
  sim::Definitions definitions_;
  sim::World world_;
  sim::Commands moves_;
  reference::Swing swing_;
};

/// The parameter says whether the attack is a missile.
class RandomParts : public testing::TestWithParam<bool> {};

TEST_P(RandomParts, AgreeWithADenselySampledReference) {
  judge_close_calls(0, bulk(5000), bulk(1000), [](std::uint64_t seed) { return RandomPart(seed, GetParam()); });
}

INSTANTIATE_TEST_SUITE_P(Missile, RandomParts, testing::Bool());

}  // namespace

}  // namespace riposte::test
