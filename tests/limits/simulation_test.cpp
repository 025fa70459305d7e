#include "limits/limit.hpp"
#include "pack/limits.hpp"
#include "pack/load/levels.hpp"
#include "sim/collision/collision_world.hpp"
#include "support/levels/places.hpp"
#include "support/paths.hpp"
#include "support/sim/casting.hpp"

// The pools that are too large to fill twice are tried in tests/sim, which counts exactly what each keeps and loses.

namespace riposte::test {
namespace {

using std::size_t;

class Trial : public Casting {
 public:
  Trial() { seconds = 0.05; }
  using Casting::add_skill;
  using Casting::build;
  using Casting::inflict;
  using Casting::shoot;

  /// The first pool that overflows once `a` casts.
  std::string overflow() {
    const Lines pools = press(1, "a", "cast").play().log("overflow", "pool");
    return pools.empty() ? "" : pools.front();
  }
};

std::string with_victims(size_t count) {
  Trial trial;
  trial.shoot("blast", "kind=area, radius=100, lifetime=1");
  trial.tables.set("skills", "id=spell", "hit_max=");
  for (size_t i = 1; i < count; ++i) {
    const size_t row = i / 32;
    trial.others.push_back(
        {std::to_string(i), "blue", 2, {static_cast<double>(i % 32), 0, 12 + static_cast<double>(row)}});
  }
  return trial.overflow();
}

/// 256 against 256, or against one more.
std::string with_clash_pairs(size_t count) {
  Trial trial;
  trial.shoot("mote", "kind=area, radius=6, lifetime=1, clash=1, harmless=1", "count=64");
  trial.tables.set("acts", "state=spell", "closes=0, count=4");
  trial.add_skill("one");
  trial.tables.add("shots", "skill=one, projectile=mote");
  trial.others.push_back({"c", "blue", 2, {1, 0, 10}});
  if (count > size_t{256} * 256) trial.press(1, "c", "one");
  trial.press(1, "b", "cast");
  return trial.overflow();
}

std::string with_rounds(size_t count) {
  Trial trial;
  trial.inflict("e1", "");
  for (size_t i = 2; i <= count; ++i) {
    trial.tables.add("effects", fmt::format("id=e{}", i))
        .add("effect_triggers", fmt::format("effect=e{}, occasion=apply, applies=e{}, recipient=bearer", i - 1, i));
  }
  return trial.overflow();
}

/// On each tick it gains 1 m/s.
std::string with_fall_speed(size_t speed) {
  Trial trial;
  trial.tables.add("settings", "key=gravity, value=240");
  trial.a.position = {0, 4000, 0};
  trial.seconds = 5;
  const Fixed rise = trial.play(240).unit("a", static_cast<int>(speed)).velocity_y;
  const Fixed lacking = Fixed::whole(static_cast<std::int64_t>(speed)) + rise;
  return lacking < millimetres(10) ? "" : "it falls at " + to_string((-rise).to_decimal());
}

std::string with_pace(size_t times) {
  Trial trial;
  trial.tables.set("attributes", "id=red", "move_speed=1")
      .set("states", "id=run", fmt::format("move=100, move_scale={}", static_cast<double>(times) / 100));
  trial.seconds = 1;
  const double metres = trial.move(1, "a", 1, 0).play().position("a")[0];
  return std::abs(metres - static_cast<double>(times)) < 0.01 ? "" : fmt::format("it goes {} m", metres);
}

std::string with_combo(size_t steps) {
  Trial trial;
  trial.tables.add("states", "id=one, duration=0.1, on_end=two, combo=add")
      .add("states", "id=two, duration=0.1, on_end=one, combo=add")
      .add("transitions", "state=idle, trigger=press:go, target=one");
  trial.seconds = 101;
  const int combo = trial.press(1, "a", "go").play(10).unit("a", static_cast<int>(steps)).combo;
  return std::cmp_equal(combo, steps) ? "" : fmt::format("it is at {}", combo);
}

/// A state that is a tick long at speed 1, looping at this speed.
std::string with_repeats(size_t count) {
  Trial trial;
  trial.tables.set("states", "id=spell", "on_end=loop")
      .set("attributes", "id=red", fmt::format("skill_speed={}", count));
  trial.seconds = 0.1;
  const size_t releases = trial.press(1, "a", "cast").play(10).ticks_of(EventKind::release).size();
  return releases == count ? "" : fmt::format("it releases {} times", releases);
}

/// Rows and rows of posts, 4 m apart, and a platform 5 m over the origin.
Mesh posts(int rows) {
  Mesh mesh = Mesh().floor(rows * 2 + 2).floor(1, 5);
  for (int x = 2 - rows * 2; x < rows * 2; x += 4) {
    for (int z = 2 - rows * 2; z < rows * 2; z += 4) mesh.wall(x - 0.2, z, x + 0.2, z, 2);
  }
  return mesh;
}

std::string with_threats(size_t count) {
  Trial trial;
  trial.inflict("harm", "action=damage, amount=1");
  trial.b.more = R"("ai": "simple")";
  for (size_t i = 0; i < count; ++i) {
    trial.others.push_back({std::to_string(i), "red", 1, {static_cast<double>(i), 0, 5}});
    trial.press(1, std::to_string(i), "cast");
  }
  const size_t known = trial.play().unit("b").threats.size();
  return known == count ? "" : fmt::format("it knows {}", known);
}

/// One triangle, again and again.
std::string with_triangles(size_t count) {
  const Bytes one_triangle = Mesh().triangle({0, 0, 0}, {1, 0, 0}, {0, 0, 1}).bytes();
  Bytes level(one_triangle.begin(), one_triangle.begin() + 10);
  put_varint(level, count);
  level.insert(level.end(), one_triangle.begin() + 11, one_triangle.end());
  for (size_t i = 1; i < count; ++i) level.insert(level.end(), {0, 2, 2, 14});
  return fault_of(sim::Level::read(std::move(level)));
}

std::string with_level_bytes(size_t count) {
  const TempFolder folder;
  const std::string name = pack::level_name({});
  std::filesystem::create_directory(folder / "levels");
  write_text(pack::level_path(folder.path(), name), std::string(count, 'a'));
  return fault_of(pack::levels_in(folder.path())(name).value_or(Error{"it is not found"}));
}

std::vector<Limit> simulation_limits() {
  return {
      {"max_threats", sim::max_threats, "it knows 8", with_threats},
      {"max_level_triangles", sim::max_level_triangles, "more than 4000000 triangles", with_triangles},
      {"max_level_bytes", pack::max_level_bytes, "67108864", with_level_bytes},
      {"max_projectile_victims", sim::max_projectile_victims, "touches", with_victims},
      {"max_clash_pairs", sim::max_clash_pairs, "clashes", with_clash_pairs},
      {"max_chain_rounds", sim::max_chain_rounds, "chains", with_rounds},
      {"max_fall_speed", static_cast<size_t>(sim::max_fall_speed.to_decimal().whole_part()), "at 1000",
       with_fall_speed},
      {"max_repeats_per_tick", sim::max_repeats_per_tick, "releases 32 times", with_repeats},
      {"max_pace", sim::max_pace, "goes 100 m", with_pace},
      {"max_combo", sim::max_combo, "at 1000", with_combo},
  };
}

TEST(ThinBodies, KeepTheLeastRadiusFromSolids) {
  const auto gap_of = [](Fixed radius) {
    Trial trial;
    trial.build("z=2.5, width=9");
    trial.tables.set("units", "id=red", "radius=" + to_string(radius.to_decimal()));
    trial.seconds = 1;
    return 2 - trial.move(1, "a", 0, 1).play().position("a")[2];
  };
  EXPECT_NEAR(gap_of(sim::min_body_radius + millimetres(10)), 0.11, 0.002);
  EXPECT_NEAR(gap_of(sim::min_body_radius - millimetres(10)), 0.1, 0.002);
}

TEST(Searches, ForAWayThatIsNotThereStopAtTheirLimit) {
  const sim::Arena arena = arena_on(posts(92).level());
  const auto work_to = [&](int x, int y) {
    return sim::Pathfinder()
        .find(arena.nav_meshes.find(arena, {hero_body}), sim::CollisionWorld(arena), {}, {.z = Fixed::whole(10)},
              {Fixed::whole(x), Fixed::whole(y), zero})
        .work;
  };
  EXPECT_LT(work_to(50, 0), sim::max_tick_polygons);
  EXPECT_EQ(work_to(0, 5), sim::max_search_polygons);
}

TEST(NavMeshes, GrowCoarserRatherThanHaveTooManySquares) {
  const auto cell_among = [](int count) {
    const sim::Arena arena = arena_on(posts(count).level());
    return arena.nav_meshes.find(arena, {hero_body}).cell;
  };
  EXPECT_EQ(cell_among(4), 128);
  EXPECT_EQ(cell_among(110), 256);
}

TEST(Searches, WaitForALaterTickOnlyOnceThisOnesAllowanceIsSpentAndNoOneIsStarved) {
  Trial trial;
  trial.mesh = posts(66);
  trial.tables.add("ai", "id=hunter, hunts=1, sight=50, reaction=0");
  trial.b.more = R"("ai": "hunter")";
  for (int i = 0; i < 9; ++i)
    trial.others.push_back({std::to_string(i), "blue", 2, {2.0 * i - 9, 0, 12}, 0, trial.b.more});
  trial.seconds = 0.2;
  const auto served_by = [](const Outcome& outcome, int tick) {
    return std::ranges::count_if(outcome.world(tick).units,
                                 [](const sim::Unit& unit) { return unit.ai.search_in > 0; });
  };
  trial.a.position = {0, 0, 4};
  EXPECT_EQ(served_by(trial.play(), 1), 10);
  trial.a.position = {0, 5, 0};
  const Outcome out_of_reach = trial.play();
  EXPECT_EQ(served_by(out_of_reach, 1), 1);
  EXPECT_EQ(served_by(out_of_reach, 10), 10);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Simulation, Limits, testing::ValuesIn(simulation_limits()));

}  // namespace riposte::test
